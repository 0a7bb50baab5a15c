// Solving puzzles, and what is kept meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, PUZZLES, atPuzzle, keyFor, linkTo, visit } from "./visit.js";

const FORK = PUZZLES.find(({ line }) => line.length === 3);
const WIN = PUZZLES.find(({ theme }) => theme === "win");

async function solving(t, puzzle, options = {}) {
  const tab = await visit(t, { stored: atPuzzle(puzzle), ...options });
  await tab.press("Puzzles");
  await tab.sees("#task-about", "difficulty");
  const progress = () =>
    tab.page.evaluate(
      (key) => JSON.parse(localStorage[key]),
      keyFor("progress-v2"),
    );
  return { ...tab, progress };
}

test("a fork is played to its end, and the success is kept", async (t) => {
  const { play, press, sees, cellsWith, reload, progress } = await solving(
    t,
    FORK,
  );
  await sees("#status", "to win in 2");
  await play(FORK.line[0]);
  await sees("#detail", "1 move to go");
  const prongs = FORK.line.slice(1);
  const empty = await cellsWith("empty");
  await play(prongs.find((cell) => empty.includes(cell)));
  await sees("#detail", "at the first try");
  await sees("#task-text", `${FORK.line[0]} makes a fork, with threats at`);
  await press("Previous move");
  await press("Previous move");
  assert.deepEqual(await cellsWith("must be blocked"), prongs.toSorted());
  await reload();
  await sees('[data-choice="fork"]', "1 of 160");
  const { level, results, current } = await progress();
  assert.ok(level > 3);
  assert.deepEqual(results, { [FORK.start]: true });
  assert.notEqual(current, FORK.start);
});

test("a move as good as the solution's counts, and leads on", async (t) => {
  const puzzle = PUZZLES.find(
    ({ answers, line }) => line.length === 7 && answers.length > 1,
  );
  const { page, play, press, sees } = await solving(t, puzzle);
  await play(puzzle.answers.find((cell) => cell !== puzzle.line[0]));
  for (const left of ["3 moves", "2 moves", "1 move"]) {
    await sees("#detail", `${left} to go`);
    await press("Hint");
    await sees("#detail", /^Look in layer \d\.$/);
    await press("Hint");
    await play((await page.textContent("#detail")).match(/\d{3}/)[0]);
  }
  await sees("#status", "Solved");
});

test("a wrong move's refutation is stepped to the end", async (t) => {
  const puzzle = PUZZLES.find(({ theme }) => theme === "block");
  const { play, press, sees, shows, cellsWith, progress } = await solving(
    t,
    puzzle,
  );
  const [block] = puzzle.line;
  const wrong = (await cellsWith("empty")).find((cell) => cell !== block);
  await play(wrong);
  await sees("#status", "Not that one");
  await sees("#task-text", wrong);
  await shows(block, "step 2 of the line");
  await press("Next move");
  assert.equal((await cellsWith("winning line")).length, 4);
  await press("Try again");
  await shows(wrong, "empty");
  await play(block);
  await sees("#status", "Solved");
  const { level, results } = await progress();
  assert.ok(level < 3);
  assert.deepEqual(results, { [puzzle.start]: false });
});

test("puzzles come by theme, at the player's level", async (t) => {
  const { page, sees } = await solving(t, WIN);
  await page.click('[data-choice="sequence"]');
  await sees("#task-about", "forced sequence, difficulty 3 ");
  await page.selectOption("#puzzle-level", "7");
  await sees("#task-about", "forced sequence, difficulty 7 ");
  await page.click('[data-choice="quiet"]');
  await sees("#task-about", "quiet win, difficulty 7 ");
  assert.match(await page.innerText("#training"), /Difficulty is computed/);
});

test("analysing a puzzle changes neither the game nor the settings", async (t) => {
  const hash = `${linkTo(["000", "111"])}&v=2&lines=1-222`;
  const {
    page,
    play,
    press,
    sees,
    shows,
    cellsWith,
    reload,
    reaches,
    address,
  } = await solving(t, FORK, { hash });
  await reload();
  await sees("#status", "to win in 2");
  await press("Solution");
  await press("Analyse");
  await sees("#verdict", "wins in 1 move");
  const tried = (await cellsWith("empty")).find(
    (cell) => !FORK.line.includes(cell),
  );
  await play(tried);
  await shows(tried, "last move");
  await press("Puzzles");
  await sees("#status", "The solution");
  await page.getByTitle("Back to your game").click();
  await sees("#detail", "O played 111");
  assert.equal(await address(), hash);
  assert.equal(await page.getByRole("switch").isChecked(), false);

  await press("Puzzles");
  await press("Solution");
  await press("Analyse");
  await press("Keep this line");
  await page.waitForFunction(() => location.hash.startsWith("#start="));
  await press("Undo");
  await reaches(hash);
  await press("Puzzles");
  await page.evaluate(() => (location.hash = "#moves=333"));
  await sees("#detail", "X played 333");
});

test("a reload keeps a puzzle's hints and wrong moves", async (t) => {
  const { page, play, press, sees, shows, cellsWith, reload, progress } =
    await solving(t, WIN);
  await press("Hint");
  await reload();
  await sees("#detail", "Look in layer");
  const wrong = (await cellsWith("empty")).find(
    (cell) => !WIN.answers.includes(cell),
  );
  await play(wrong);
  await sees("#status", "Not that one");
  await reload();
  await shows(wrong, "last move");
  await press("Try again");
  await reload();
  await sees("#detail", "Look in layer");
  await play(WIN.line[0]);
  await sees("#status", "Solved");
  assert.doesNotMatch(await page.innerText("#board"), /first try/);
  assert.deepEqual((await progress()).results, { [WIN.start]: false });
});

test("a solved quiet win says why, and shows how it goes on", async (t) => {
  const puzzle = PUZZLES.find(({ theme }) => theme === "quiet");
  const { page, play, press, sees, cellsWith } = await solving(t, puzzle);
  await play(puzzle.line[0]);
  await sees("#status", "Solved");
  assert.match(await page.innerText("#task-text"), /\bwins?\b.*\.$/);
  await sees("#detail", "Press › for best play");
  await press("Next move");
  assert.notDeepEqual(await cellsWith("last move"), puzzle.line);
});

test("damaged progress is started afresh, and two tabs add theirs up", async (t) => {
  const stored = { [keyFor("progress-v2")]: '{"level":"high"' };
  const first = await solving(t, WIN, { stored });
  await first.sees("#task-about", "difficulty 1 ");
  await first.press("Skip");
  const second = await first.newTab();
  await second.sees("#task-about", "difficulty");
  await second.page.click('[data-choice="hold"]');
  await second.sees("#task-about", "hold");
  for (const tab of [first, second]) {
    await tab.press("Solution");
    await tab.sees("#status", "The solution");
  }
  assert.equal(Object.keys((await first.progress()).results).length, 2);
});

test("on a phone the first tap hides neither the task nor a hint", async (t) => {
  const { page, cell, press, sees } = await solving(t, WIN, PHONE);
  await press("Hint");
  await cell(WIN.line[0]).tap();
  await sees("#caption", "Tap again to play it");
  assert.match(await page.innerText("#detail"), /Look in layer/);
  assert.match(await page.innerText("#task-text"), /Complete a line/);
  await cell(WIN.line[0]).tap();
  await sees("#status", "Solved");
});

test("a double tap on Next puzzle does not fail the next one", async (t) => {
  const { page, play, sees, box, progress } = await solving(t, WIN, PHONE);
  const places = () => Promise.all(["#hint", "#next", "#forward"].map(box));
  const before = await places();
  await play(WIN.line[0]);
  await sees("#status", "Solved");
  assert.deepEqual(await places(), before);
  const { x, y } = before[1];
  await page.touchscreen.tap(x + 10, y + 10);
  await sees("#next", "Skip");
  await page.touchscreen.tap(x + 10, y + 10);
  assert.deepEqual(await places(), before);
  assert.deepEqual((await progress()).results, { [WIN.start]: true });
});
