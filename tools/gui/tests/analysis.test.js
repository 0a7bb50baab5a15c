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
  assert.deepEqual(await cellsWith("two threats"), ["021"]);
  assert.equal((await cellsWith("proven loss")).length, 55);
  await sees("#verdict", "X wins");
  await sees("#certainty", "proven");

  await paste(`start ${BOARD.replace(/\n(?=.{19})/g, "/").replace("\n", " ")}
    021\n333`);
  await shows("333", "last move");
  await sees(
    "#mistakes",
    /Move 2: X’s 333 turned a win into a loss. (020|300)/,
  );
  assert.equal(await page.locator("#graph .trace.mistake").count(), 1);
  await press("Move 2, X 333, a mistake");
  await page.click("#mistakes button");
  await shows("020", "wins at once");
});

test("a forced sequence is numbered and played step by step", async (t) => {
  const hash = `#start=${SEQUENCE}`;
  const { page, sees, cellsWith } = await visit(t, { hash });
  await page.getByRole("switch").check();
  await sees("#sequence-text", "X has a forced sequence of 3 moves");
  await page.getByLabel("Number it").check();
  const steps = (await cellsWith("of the forced sequence")).length;
  assert.equal(steps, 5);
  for (let step = 1; step <= steps; step += 1) {
    await page.getByRole("button", { name: `Play step ${step}:` }).click();
  }
  await sees("#status", "X wins");
});

test("a reload anywhere in a sequence keeps its numbers", async (t) => {
  const { page, sees, reload } = await visit(t, { hash: `#start=${SEQUENCE}` });
  await page.getByRole("switch").check();
  for (let step = 1; step < 5; step += 1) {
    await page.getByRole("button", { name: `Play step ${step}:` }).click();
    await sees("#step", `Play step ${step + 1}:`);
    await reload();
    await sees("#step", `Play step ${step + 1}:`);
    await sees("#sequence-text", `3 moves: ${step < 3 ? 2 : 1} to go`);
  }
});

test("numbering a sequence leaves the values to their own switch", async (t) => {
  const { page, sees } = await visit(t, { hash: `#start=${SEQUENCE}` });
  await page.getByRole("switch").check();
  await page.getByLabel("Number it").check();
  await sees("#count-open", /^0$/);
  const count = (kind) => page.locator(`#layers .${kind}`).count();
  assert.deepEqual([await count("step"), await count("proof")], [5, 54]);
  await page.getByLabel("Values").uncheck();
  assert.deepEqual([await count("step"), await count("proof")], [5, 0]);
});

test("the graph's flags keep apart in a game of many mistakes", async (t) => {
  // Both sides have three in a row, and neither takes the fourth.
  const idle =
    "100 101 112 113 121 120 133 132 202 203 210 211 223 222 231 230";
  const moves = `000 330 001 331 002 332 ${idle} 310 311 323 322`.split(" ");
  const { page, sees } = await visit(t, { hash: linkTo(moves) });
  await page.getByRole("switch").check();
  await sees("#mistakes", "Move 7:");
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
  assert.ok((await page.locator("#graph .point.mistake").count()) >= 20);
});
