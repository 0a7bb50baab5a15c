// Times the site's engine in a browser against the program's, on one thread.
// site/speed runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import {
  QUBIC,
  benchIn,
  startBrowser,
  startProgram,
  startServer,
  suite,
  thinkIn,
} from "./support.js";

const ROUNDS = 3;
const POSITIONS = suite("hard").slice(0, 8);

const browser = await startBrowser();

/**
 * Each round has new engines, which know nothing yet.
 * @param {boolean} native
 */
async function measure(native) {
  const host = await (native
    ? startProgram(["--option", "Threads=1"])
    : startServer());
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.waitForSelector("body.ready");
  const bench = async () =>
    native
      ? JSON.parse(String(execFileSync(QUBIC, ["bench", "--json"])))
      : benchIn(page);
  // The first use starts the engine, and has the browser optimise it.
  await thinkIn(page, { task: "solve", start: suite("opening")[0].start });
  await bench();

  const { seconds } = await bench();
  const began = performance.now();
  for (const { start, value } of POSITIONS) {
    assert.equal(
      (await thinkIn(page, { task: "solve", start })).score.value,
      value,
    );
  }
  const solving = (performance.now() - began) / 1000;
  await Promise.all([page.close(), host.stop()]);
  return { bench: seconds, "hard positions": solving };
}

const [site, program] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  site.push(await measure(false));
  program.push(await measure(true));
}
await browser.close();

for (const work of Object.keys(site[0])) {
  const [slow, fast] = [site, program].map((rounds) =>
    Math.min(...rounds.map((round) => round[work])),
  );
  console.log(
    `${work}: site ${slow.toFixed(3)} s, program ${fast.toFixed(3)} s, ratio ${(slow / fast).toFixed(2)}`,
  );
}
