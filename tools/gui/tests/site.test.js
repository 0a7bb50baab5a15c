// What only the static site has: its size, its memory and its service worker,
// and the same answers as the program's.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { hostFolder } from "./static_host.js";
import {
  SITE,
  startProgram,
  suite,
  temporaryFolder,
  thinkIn,
} from "./support.js";
import { backEnd as site, browser, visit } from "./visit.js";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** A copy of the site on a host of its own, visited until it is stored. */
async function visitCopy(t) {
  const folder = temporaryFolder(t);
  cpSync(SITE, folder, { recursive: true });
  const host = await hostFolder(folder);
  t.after(host.stop);
  const { page } = await visit(t, { at: host });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { folder, host, page };
}

test("it is under 3 MB compressed", () => {
  const sizes = readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) =>
      readFileSync(join(entry.parentPath ?? entry.path, entry.name)),
    )
    .map((bytes) => gzipSync(bytes).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 3e6);
});

test("it gives the suites' values, in under 256 MB", async (t) => {
  const { page } = await visit(t);
  for (const name of ["opening", "early", "middle", "end"]) {
    for (const { start, value } of suite(name).slice(0, 25)) {
      const { score } = await thinkIn(page, { task: "solve", start });
      assert.equal(score.value, value, start);
    }
  }
  const { start } = suite("hard")[0];
  await Promise.all([
    thinkIn(page, { start, milliseconds: 2000 }),
    thinkIn(page, {
      task: "solve",
      start,
      everyMove: true,
      milliseconds: 2000,
    }),
    page.evaluate(async (start) => {
      const api = await import(new URL("knowledge/api.js", location.href).href);
      await api.ask("sequence", { start, moves: [] });
      await api.ask("review", {
        start: "",
        moves: ["000"],
        milliseconds: 900,
      });
      const largest = new Blob(["000\n".repeat(2 ** 18)]);
      await api.ask("read", await largest.arrayBuffer());
    }, start),
  ]);
  const cdp = await page.context().newCDPSession(page);
  const heap = (await cdp.send("Runtime.getHeapUsage")).totalSize;
  const memories = page.workers().map((worker) =>
    worker.evaluate(async () => {
      const { loading } = await import(location.href);
      return (await loading).HEAPU8.length;
    }),
  );
  assert.equal(memories.length, 4);
  const bytes = (await Promise.all(memories)).reduce((a, b) => a + b, heap);
  t.diagnostic(`${Math.round(bytes / 1e6)} MB`);
  assert.ok(bytes < 200e6, "the browser needs the rest for itself");
});

test("its answers and errors are the program's", async (t) => {
  const program = await startProgram(["--option", "Threads=1"]);
  t.after(program.stop);
  const inputs = [
    "tests/engine/inputs",
    "tests/fuzz/seeds/board",
    "positions/games",
  ];
  const files = inputs.flatMap((folder) =>
    readdirSync(ROOT + folder).map((name) =>
      readFileSync(join(ROOT, folder, name)),
    ),
  );
  // The two have different decoders: stray, overlong, cut and unpaired codes.
  for (const hex of [
    "e29d8c0af09f98800a",
    "30ff300ac0800aeda0800af49080800ae282",
    "fffe3dd800de0a0000d830000a0000dc0a0030",
    "feff003000300030000ad83dde00",
    "fffe0000300000000000110000d800000a000000",
    "0000feff000000300001f600",
  ]) {
    files.push(Buffer.from(hex, "hex"));
  }
  const requests = [
    ["setup", "{}"],
    ...files.map((bytes) => ["read", [...bytes]]),
    ["game", "{"],
    ["game", "[".repeat(2 ** 20)],
    ["game", '{"start":3,"moves":[]}'],
    ["game", '{"start":"","moves":["000","000","4"]}'],
    ["openings", "{}"],
    ["compose", '{"marks":{"000":"O"},"mover":"O"}'],
    ["think", '{"task":"perft","start":"","moves":[],"milliseconds":1}'],
    ["review", '{"start":"","moves":[],"milliseconds":1}'],
    ["attempt", '{"start":"","moves":["000"],"theme":"win","length":0}'],
    ...suite("sequences")
      .slice(0, 20)
      .map(({ start }) => ["sequence", JSON.stringify({ start, moves: [] })]),
  ];
  const answers = [];
  for (const at of [site, program]) {
    const { page } = await visit(t, { at });
    const said = await page.evaluate(async (requests) => {
      const { send } = await import(new URL("backend.js", location.href).href);
      const said = [];
      for (const [path, body] of requests) {
        const isFile = path === "read";
        said.push(
          await send(path, isFile ? new Uint8Array(body).buffer : body),
        );
      }
      return said;
    }, requests);
    for (const { start } of suite("middle").slice(0, 5)) {
      said.push(await thinkIn(page, { task: "solve", start, everyMove: true }));
    }
    answers.push(said);
  }
  assert.deepEqual(answers[0], answers[1]);
});

test("it can be installed, and then works with the host gone", async (t) => {
  const { host, page } = await visitCopy(t);
  const cdp = await page.context().newCDPSession(page);
  const manifest = await cdp.send("Page.getAppManifest");
  assert.deepEqual(manifest.errors, []);
  const { start_url: start, icons } = JSON.parse(manifest.data);

  await host.stop();
  await cdp.send("Network.clearBrowserCache");
  for (const address of [start, "?from=chat#moves=000"]) {
    await page.goto(host.url + address);
    await page.waitForSelector("body.ready");
    assert.match((await thinkIn(page, { milliseconds: 20 })).best, /^\d{3}$/);
  }
  await page.getByRole("button", { name: "Puzzles" }).click();
  await page.locator("#task-about", { hasText: "difficulty" }).waitFor();
  for (const { src, sizes } of icons) {
    const size = await page.evaluate(async (src) => {
      const image = await createImageBitmap(await (await fetch(src)).blob());
      return `${image.width}x${image.height}`;
    }, src);
    assert.equal(size, sizes);
  }
});

test(
  "it is stored again after another app has cleared the caches",
  { timeout: 240_000 },
  async (t) => {
    const { host, page } = await visitCopy(t);
    const stored = () =>
      page.evaluate(async () => {
        const [name] = await caches.keys();
        return name ? (await (await caches.open(name)).keys()).length : 0;
      });
    const whole = await stored();
    await page.evaluate(async () => caches.delete((await caches.keys())[0]));
    await page.reload();
    while ((await stored()) < whole) await page.waitForTimeout(50);
    await host.stop();
    const cdp = await page.context().newCDPSession(page);
    await cdp.send("Network.clearBrowserCache");
    await page.reload();
    await page.waitForSelector("body.ready");
    assert.ok((await thinkIn(page, { milliseconds: 20 })).best);
  },
);

test("two copies on one origin keep their games and progress apart", async (t) => {
  const folder = temporaryFolder(t);
  for (const copy of ["a", "b"]) {
    cpSync(SITE, join(folder, copy), { recursive: true });
  }
  const host = await hostFolder(folder);
  t.after(host.stop);
  const { page, press, sees, tree, kept } = await visit(t, {
    at: host,
    hash: "a/index.html#moves=000",
  });
  const go = async (address) => {
    await page.goto(host.url + address);
    await page.waitForSelector("body.ready");
  };
  await press("Puzzles");
  await page.selectOption("#puzzle-level", "7");
  await sees("#task-about", "difficulty 7");
  await press("Game");
  await go("b/index.html");
  assert.deepEqual([await tree(), await kept()], ["", []]);
  await press("Puzzles");
  await sees("#task-about", "difficulty 1 ");
  await go("a/index.html");
  assert.equal(await tree(), "000");
});

test("a new version comes whole, and never under an open tab", async (t) => {
  const { folder, host, page } = await visitCopy(t);
  const sum = (text) => createHash("sha256").update(text).digest("hex");
  const old = readFileSync(join(folder, "licenses.txt"), "utf8");
  const edit = (name, from, to) => {
    const path = join(folder, name);
    writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  };
  edit("service_worker.js", sum(old), sum("new"));
  edit("service_worker.js", 'VERSION = "', "$&next");
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (
        await navigator.serviceWorker.ready
      ).update();
      await new Promise((changed) => (installing.onstatechange = changed));
      return installing.state;
    });
  const served = () =>
    page.evaluate(async () => (await fetch("licenses.txt")).text());

  edit("index.html", "tools/site ", "$&next");
  assert.equal(await update(), "redundant", "a file is still old");
  writeFileSync(join(folder, "licenses.txt"), "new");
  edit("index.html", "tools/site next", "tools/site ");
  assert.equal(await update(), "redundant", "the page is still old");
  edit("index.html", "tools/site ", "$&next");
  assert.equal(await update(), "installed");
  const other = await page.context().newPage();
  await other.goto(host.url);
  await other.waitForSelector("body.ready");
  assert.equal(await served(), old);
  await other.close();

  // The closed tab may count for a while yet, and then a later reload does it.
  for (let tries = 0, renewed = false; tries < 4 && !renewed; ++tries) {
    let loads = 0;
    const twice = page.waitForEvent("framenavigated", {
      predicate: () => ++loads === 2,
      timeout: 20_000,
    });
    await page.evaluate(() => location.reload());
    renewed = await twice.then(Boolean, () => false);
  }
  await page.waitForSelector("body.ready");
  assert.equal(await served(), "new");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

test("an engine that cannot be loaded says so, and is tried again", async (t) => {
  const folder = temporaryFolder(t);
  cpSync(SITE, folder, { recursive: true });
  rmSync(join(folder, "qubic.wasm"));
  const host = await hostFolder(folder);
  t.after(host.stop);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(host.url);
  await page.getByText("The engine could not be loaded").waitFor();
  cpSync(SITE, folder, { recursive: true });
  assert.ok((await thinkIn(page, { milliseconds: 20 })).best);
});

test("tools/site does not write over another page", (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "index.html"), "mine");
  const run = spawnSync(join(ROOT, "tools/site"), [folder]);
  assert.equal(run.status, 1);
  assert.match(String(run.stderr), /index.html is some other page/);
  assert.deepEqual(readdirSync(folder), ["index.html"]);
});
