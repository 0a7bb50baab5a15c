// The main flows, which run in each browser against each back end.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SITE, benchIn, suite, temporaryFolder, thinkIn } from "./support.js";
import { PUZZLES, SEQUENCE, atPuzzle, visit } from "./visit.js";

test("the engine answers, a reload keeps both moves, and Undo takes both back", async (t) => {
  const { page, play, press, shows } = await visit(t);
  await play("000");
  const reply = await page.waitForSelector(
    '[data-cell][aria-label*="O, last move"]',
  );
  const name = await reply.getAttribute("data-cell");
  await page.reload();
  await shows(name, "O, last move");
  await shows("000", "X");
  await press("Undo");
  await shows("000", "empty");
  await shows(name, "empty");
});

test("a link opens a game, which is played to its end and reviewed", async (t) => {
  const hash = "#moves=000.111.001.222.002.333";
  const { play, press, sees, shows } = await visit(t, { hash });
  await shows("333", "last move");
  await play("003");
  await sees("#status", "X wins");
  await press("See why");
  await sees("#why-title", /Move \d: O/);
});

test("a file is opened, and analysis proves its moves", async (t) => {
  const { page, openFile, shows } = await visit(t);
  const path = join(temporaryFolder(t), "game.txt");
  writeFileSync(path, "\ufeff000\n111\n001\n222\n002\n", "utf16le");
  await openFile(path);
  await shows("002", "last move");
  await page.keyboard.press("a");
  await shows("003", "must be blocked");
  await shows("010", "proven loss");
});

test("a move gets its reason, and cells their exact distances", async (t) => {
  const hash = `#start=${SEQUENCE}&moves=333`;
  const { page, keys, sees } = await visit(t, { hash });
  await keys("a");
  await sees("#why-text", /missed.* forced sequence/i);
  await page.click("#back");
  await sees("#verdict", "X wins in 3 moves");
});

test("a puzzle refutes a wrong move, and accepts a right one", async (t) => {
  const puzzle = PUZZLES.find(({ theme }) => theme === "hold");
  const { cellsWith, play, press, sees } = await visit(t, {
    stored: atPuzzle(puzzle),
  });
  await press("Puzzles");
  await sees("#status", "hold the draw");
  await play(
    (await cellsWith("empty")).find((cell) => cell !== puzzle.line[0]),
  );
  await sees("#status", "Not that one");
  await press("Try again");
  await play(puzzle.line[0]);
  await sees("#status", "Solved");
});

// The limit is only there to end the test if a search does go on.
test(
  "a long search holds up no other request, and can be cancelled",
  { timeout: 240_000 },
  async (t) => {
    const { page } = await visit(t);

    const { start } = suite("hard")[0];
    const seen = await page.evaluate(async (start) => {
      const api = await import(new URL("knowledge/api.js", location.href).href);
      const abort = new AbortController();
      const endless = {
        task: "estimate",
        // The hardest draw of the suites, which is beyond the opening table.
        start: "",
        moves: ["002", "003", "203", "332", "033"],
        everyMove: true,
      };
      const question = { ...endless, milliseconds: 600_000 };
      let ends;
      const report = await new Promise((onReport) => {
        ends = [1, 2].map(() =>
          api.ask("think", question, abort.signal, onReport).then(
            () => "done",
            () => "cancelled",
          ),
        );
      });
      const game = await api.fetchReplay(start, []);
      const sequence = await api.ask("sequence", { start, moves: [] });
      abort.abort();
      return [
        "best" in report,
        game.start,
        sequence.moves,
        await Promise.all(ends),
      ];
    }, start);
    assert.deepEqual(seen, [true, start, [], ["cancelled", "cancelled"]]);
    const [next] = suite("opening");
    const { score } = await thinkIn(page, { task: "solve", start: next.start });
    assert.equal(score.value, next.value);
  },
);

if (SITE) {
  test("the site visits the same nodes as the program", async (t) => {
    const counts = await benchIn((await visit(t)).page);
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
