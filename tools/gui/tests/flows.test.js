// The main flows, which run in each browser against each back end.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  SITE,
  benchIn,
  openPage,
  startBrowser,
  startServer,
  suite,
  temporaryFolder,
  thinkIn,
} from "./support.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => Promise.all([server.stop(), browser.close()]));

const visit = (t, hash = "") => openPage(t, browser, server.url + hash);
const cell = (page, name) => page.locator(`#layers [data-cell="${name}"]`);
/** Waits for a cell whose description holds the words. */
const shows = (page, words, name = "") =>
  page.waitForSelector(
    `[data-cell${name && `="${name}"`}][aria-label*="${words}"]`,
  );

test("the engine answers a move, and a reload keeps both", async (t) => {
  const page = await visit(t);
  await cell(page, "000").click();
  const reply = await shows(page, "O, last move");
  const name = await reply.getAttribute("data-cell");
  await page.reload();
  await shows(page, "O, last move", name);
  await shows(page, "X", "000");
});

test("a link opens a game, which is played to its end", async (t) => {
  const page = await visit(t, "#moves=000.111.001.222.002.333");
  await shows(page, "last move", "333");
  await cell(page, "003").click();
  await page.locator("#status", { hasText: "X wins" }).waitFor();
});

test("a file is opened, and analysis proves its moves", async (t) => {
  const page = await visit(t);
  const path = join(temporaryFolder(t), "game.txt");
  writeFileSync(path, "\ufeff000\n111\n001\n222\n002\n", "utf16le");
  await page.setInputFiles("#file", path);
  await shows(page, "last move", "002");
  await page.keyboard.press("a");
  await shows(page, "must be blocked", "003");
  await shows(page, "proven loss", "010");
});

// The limit is only there to end the test if a search does go on.
test(
  "a long search holds up no other request, and can be cancelled",
  { timeout: 240_000 },
  async (t) => {
    const page = await visit(t);

    const { start } = suite("hard")[0];
    const seen = await page.evaluate(async (start) => {
      const api = await import(new URL("api.js", location.href).href);
      const abort = new AbortController();
      const endless = {
        task: "estimate",
        start: "",
        moves: [],
        everyMove: true,
      };
      const [first, second] = [1, 2].map(() =>
        api.think({ ...endless, milliseconds: 600_000 }, abort.signal),
      );
      const { value: thought } = await first.next();
      const drain = async (thoughts) => {
        for await (const { done } of thoughts) if (done) return "done";
      };
      const ends = [first, second].map((each) =>
        drain(each).catch(() => "cancelled"),
      );
      const game = await api.fetchGame(start, []);
      const sequence = await api.fetchSequence(start);
      abort.abort();
      return [
        thought.done,
        game.start,
        sequence.moves,
        await Promise.all(ends),
      ];
    }, start);
    assert.deepEqual(seen, [false, start, [], ["cancelled", "cancelled"]]);
    const [next] = suite("opening");
    const { score } = await thinkIn(page, { task: "solve", start: next.start });
    assert.equal(score.value, next.value);
  },
);

if (SITE) {
  test("the site visits the same nodes as the program", async (t) => {
    const counts = await benchIn(await visit(t));
    delete counts.seconds;
    const recorded = new URL("../../../tests/bench_nodes.txt", import.meta.url);
    assert.equal(
      Object.entries(counts)
        .map((entry) => `${entry.join(" ")}\n`)
        .join(""),
      readFileSync(recorded, "utf8"),
    );
  });
}
