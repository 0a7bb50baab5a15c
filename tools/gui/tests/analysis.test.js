// Values, mistakes and forced sequences.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOARD, SEQUENCE, linkTo, visit } from "./visit.js";

test("analysis marks threats, proves each move and finds the blunder", async (t) => {
  const { page, paste, press, sees, shows, cellsWith } = await visit(t);
  await page.getByRole("switch").check();
  await paste(BOARD);
  await sees("#count-loss", /^55$/);
  assert.deepEqual(await cellsWith("must be blocked"), ["020", "300"]);
  assert.deepEqual(await cellsWith("makes a fork"), ["021"]);
  assert.equal((await cellsWith("proven loss")).length, 55);
  await sees("#verdict", "X wins");
  await sees("#certainty", "proven");
  await sees("#best", "O cannot block both threats of the fork");

  await paste(`start ${BOARD.replace(/\n(?=.{19})/g, "/").replace("\n", " ")}
    021\n333`);
  await shows("333", "last move");
  await sees("#mistakes", /Move 2: X 333 turned a win into a loss. (020|300)/);
  await page.waitForSelector("#graph .trace.mistake");
  await press("Move 2, X 333, a mistake");
  await page.click("#mistakes button");
  await shows("020", "wins at once");
});

test("the opening table gives each first move its exact distance", async (t) => {
  const { analyse, sees, shows } = await visit(t);
  await analyse();
  await sees("#verdict", "X wins in 14 moves");
  await shows("000", "proven win in 14");
  await shows("001", "proven win in 23");
});

test("a forced sequence is stepped through, apart from the game", async (t) => {
  const hash = `#start=${SEQUENCE.replace(" ", "+")}`;
  const { analyse, press, keys, sees, cellsWith, address } = await visit(t, {
    hash,
  });
  await analyse();
  await sees("#sequence-text", "X has a forced sequence of 3 moves");
  await press("Step through it");
  await sees("#detail", "1 of 5");
  assert.equal((await cellsWith("of the forced sequence")).length, 4);
  await keys("s s s s");
  await sees("#detail", "X wins");
  await press("Done");
  await sees("#status", "X to move");
  assert.equal(await address(), hash);
});

test("a sequence that is played keeps its numbers through a reload", async (t) => {
  const hash = `#start=${SEQUENCE}`;
  const { page, analyse, sees, reload } = await visit(t, {
    hash,
    people: true,
  });
  await analyse();
  await page.getByLabel("Number it").check();
  for (let step = 1; step < 5; step += 1) {
    await page.click(`[data-cell][aria-label*="step ${step} of"]`);
    await page.waitForSelector(`[aria-label^="Move ${step},"]`);
    await sees("#sequence-text", `3 moves: ${step < 3 ? 2 : 1} to go`);
    if (step % 2 === 1) await reload();
  }
});

test("value badges give way to step numbers", async (t) => {
  const { page, analyse, sees } = await visit(t, {
    hash: `#start=${SEQUENCE}`,
  });
  const count = (kind) => page.locator(`#layers .${kind}`).count();
  const counts = async () => [await count("step"), await count("proof")];
  await analyse();
  await sees("#count-open", /^0$/);
  assert.deepEqual(await counts(), [0, 54]);
  await page.getByLabel("Number it").check();
  assert.deepEqual(await counts(), [5, 0]);
  await page.getByLabel("Number it").uncheck();
  await page.getByLabel("Values").uncheck();
  assert.deepEqual(await counts(), [0, 0]);
});

test("the graph's flags keep apart in a game of many mistakes", async (t) => {
  // Both sides have three in a row, and neither takes the fourth.
  const idle =
    "100 101 112 113 121 120 133 132 202 203 210 211 223 222 231 230";
  const moves = `000 330 001 331 002 332 ${idle} 310 311 323 322`.split(" ");
  const { page, sees } = await visit(t, { hash: linkTo(moves) });
  await page.getByRole("switch").check();
  await sees("#mistakes", "Move 7:");
  await page.locator("#graph .point.mistake").nth(19).waitFor();
  const flags = await page.evaluate(() =>
    [...document.querySelectorAll("#graph .flag")]
      .map((flag) => flag.getBBox())
      .map(({ x, y, width }) => ({ x, y, width })),
  );
  assert.ok(flags.length > 5);
  for (const a of flags) {
    const near = flags.filter(
      (b) => b.y === a.y && Math.abs(a.x - b.x) < a.width,
    );
    assert.equal(near.length, 1);
  }
});
