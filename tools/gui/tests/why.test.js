// Reasons, their lines, and distances.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { QUBIC } from "./support.js";
import { PUZZLES, SEQUENCE, X_WINS, linkTo, visit } from "./visit.js";

// O's 122 lets in a forced sequence, and X has begun it.
const THREATENED = linkTo("000 112 003 121 303 122 001".split(" "));
// X's 110 throws a win away, and 111 then misses a block.
const LOST = linkTo(
  "000 112 003 121 303 122 001 002 110 120 111 123".split(" "),
);

/** With the line that follows move 6 on the board. */
async function following(t) {
  const tab = await visit(t, { hash: THREATENED, people: true });
  await tab.keys("a ,");
  const showLine = async () => {
    await tab.press("What follows");
    await tab.sees("#detail", /^1 of \d+/);
  };
  await showLine();
  return { ...tab, showLine, game: `${THREATENED}&at=6` };
}

test("a shown line never becomes the game", async (t) => {
  const {
    page,
    game,
    showLine,
    address,
    link,
    keys,
    play,
    press,
    sees,
    shows,
    cellsWith,
    tree,
    reload,
  } = await following(t);
  const stays = async () => {
    assert.equal(await address(), game);
    assert.equal(await tree(), "000 112 003 121 303 122 001");
  };
  await keys(". . .");
  await sees("#detail", /^4 of/);
  assert.deepEqual(await cellsWith("proven"), []);
  assert.equal(new URL(await link()).hash, game);
  await keys("Home , ,");
  await sees("#detail", /^0 of/);
  await stays();
  await play("333");
  await shows("333", "last move");
  await stays();
  await press("Done");
  await showLine();
  await reload();
  await shows("122", "last move");
  await stays();
  assert.equal(await page.getAttribute("#undo", "title"), "Undo Open (U)");
});

test("Keep this line is a change like any other", async (t) => {
  const { page, game, press, sees, reaches, tree } = await following(t);
  await press("Keep this line");
  await sees("#status", "to move");
  await page.waitForSelector('[aria-label^="Move 12,"]');
  await press("Undo");
  await reaches(game);
  assert.equal(await tree(), "000 112 003 121 303 122 001");
});

test("Done returns to the move that was being read", async (t) => {
  const { page, analyse, press, sees, address } = await visit(t, {
    hash: LOST,
  });
  await analyse();
  await page.locator("#mistakes button", { hasText: "Move 9:" }).click();
  await sees("#why-title", "Move 9: X 110");
  const reading = await address();
  await press("What follows");
  await press("Last move");
  await sees("#detail", "O wins");
  await press("Done");
  await sees("#why-title", "Move 9: X 110");
  assert.equal(await address(), reading);
});

test("the card and the list of mistakes name the same better move", async (t) => {
  const { page, analyse, sees } = await visit(t, { hash: `${LOST}&at=9` });
  await analyse();
  await sees("#mistakes", /Move 9:.* was better/);
  const [card, list] = await page.evaluate(() =>
    ["why-text", "mistakes"].map((id) => document.getElementById(id).innerText),
  );
  const [, better] = /Move 9:.* (\d{3}) was better/.exec(list);
  assert.ok(card.includes(better), card);
  assert.match(card, /^[A-Z\d].*\.$/);
});

test("See why goes to the move that review names, to try it again", async (t) => {
  const moves = LOST.split("=")[1].replaceAll(".", " ");
  const review = String(execFileSync(QUBIC, ["review", "--moves", moves]));
  assert.match(review.split("O wins.")[1], /\b9\b.*110/);
  const { page, play, press, sees, shows, reload, address } = await visit(t, {
    hash: LOST,
  });
  await press("See why");
  await sees("#why-title", "Move 9: X 110");
  await shows("110", "last move");
  assert.doesNotMatch(await page.innerText("#why"), /101/);
  await press("Try it again");
  await shows("110", "empty");
  await play("110");
  await sees("#status", "Not that one");
  await reload();
  await press("Try again");
  await press("Hint");
  await press("Hint");
  await play((await page.textContent("#detail")).match(/\d{3}/)[0]);
  await sees("#turn", /right/i);
  await press("Done");
  await shows("110", "last move");
  assert.equal(await address(), `${LOST}&at=9`);
});

test("with no move that lost, See why finds the one that let the win in", async (t) => {
  const { press, sees } = await visit(t, { hash: linkTo(X_WINS) });
  await press("See why");
  await sees("#why-title", /Move \d: O/);
  await press("Show the reasons");
  await sees("#why-lines", "What follows");
});

test("the engine's move is not set as the winner's own", async (t) => {
  const { page, press, sees } = await visit(t, { hash: linkTo(X_WINS) });
  await press("See why");
  await press("Try it as O");
  await sees("#task-about", "The engine’s move");
  assert.doesNotMatch(await page.innerText("#task-about"), /Your game/);
});

test("a move with no alternative is not blamed", async (t) => {
  const hash =
    "#moves=221.333.003.113.111.201.122.332.212.031.121.100.222.020.033.133.023.013.320";
  const { page, press, sees } = await visit(t, { hash });
  await press("See why");
  await sees("#why-text", "At move 8, O had no defence: every move allowed");
  await sees("#why-text", "O was losing from the start");
  await press("Show the reasons");
  await sees("#why-lines", "What follows");
  await sees("#why-text", "O had no defence");
  assert.doesNotMatch(await page.innerText("#why"), /decided|let in/);
  await press("Try a fair game");
  await page.waitForFunction(() =>
    /^#moves=(...\.){2,3}...$/.test(location.hash),
  );
});

test("a shown sequence stays when a faster win is found", async (t) => {
  const hash =
    "#moves=333.123.303.033.000.203.300.232.330.211.030.213.212.121.003.320.122.120.302.032.301";
  const { page, press, sees } = await visit(t, { hash });
  await press("See why");
  await sees("#why-lines", "Show the reasons");
  const finished = page.waitForResponse(
    async (answer) =>
      answer.url().endsWith("/review") &&
      (await answer.json().catch(() => ({}))).moves?.[0].final,
  );
  await press("Show the reasons");
  await finished;
  await sees("#why-text", "X now has a forced sequence");
  await sees("#why-lines", "What follows");
});

test("a search that proves less takes no line away", async (t) => {
  const { page } = await visit(t);
  const line = ["000", "111"];
  const answers = [line, []].map((line) => ({
    reasons: [{ kind: "better", line }],
    judged: true,
  }));
  await page.route("**/api/review", (route) =>
    route.fulfill({ json: { moves: [answers.shift()] } }),
  );
  const kept = await page.evaluate(async () => {
    const { Reasons } = await import(
      new URL("knowledge/reasons.js", location.href).href
    );
    const reasons = new Reasons();
    const replay = { positions: [{ fen: "" }], moves: ["333"] };
    await reasons.job(replay, 1, 1).run();
    await reasons.job(replay, 1, 1).run();
    return reasons.of(replay, 1).reasons[0].line;
  });
  assert.deepEqual([answers, kept], [[], line]);
});

test("a hint in a lost position is in sentences", async (t) => {
  const hash = linkTo("000 133 001 232 002 321 010 312 020".split(" "));
  const { press, sees } = await visit(t, { hash, people: true });
  await press("Hint");
  await sees("#detail", /^Hint: \d{3}\. Every move loses to best play\.$/);
});

test("See why outlasts a reload, and its reasons end with the game", async (t) => {
  const { page, press, sees, shows, reload } = await visit(t, { hash: LOST });
  await press("See why");
  await sees("#why-title", "Move 9: X 110");
  await reload();
  await sees("#turn", "Try it again");
  await press("Show the reasons");
  await reload();
  await sees("#why-lines", "What follows");
  assert.ok(await page.isChecked("#show-analysis"));
  await press("New game");
  await shows("000", "empty");
  assert.equal(await page.isChecked("#show-analysis"), false);
});

test("See why outlasts a reload during its search, and its panel ends with the game", async (t) => {
  const { page, press, sees, shows, reload } = await visit(t, {
    hash: LOST,
    viewport: { width: 320, height: 454 },
  });
  // No answer comes until the reload.
  await page.getByRole("button", { name: "See why" }).evaluate((button) => {
    window.fetch = () => new Promise(() => {});
    Worker.prototype.postMessage = () => {};
    button.click();
  });
  await sees("#detail", "Looking for the deciding move");
  await reload();
  await sees("#why-title", "Move 9: X 110");
  await press("New game");
  await shows("000", "empty");
  assert.equal(await page.isVisible("#panel"), false);
});

test("the list of mistakes leaves a shown line for an earlier move", async (t) => {
  const { page, analyse, press, sees, reaches } = await visit(t, {
    hash: `${LOST}&at=11`,
  });
  await analyse();
  await press("What follows");
  await sees("#detail", "apart from your game");
  await page.locator("#mistakes button", { hasText: "Move 9:" }).click();
  await sees("#why-title", "Move 9: X 110");
  await reaches(`${LOST}&at=8`);
});

test("a slower win is listed, and leads to the faster one", async (t) => {
  // X has 003 at once, and makes a second threat instead.
  const moves = "000 133 001 232 002 321 010 312 020".split(" ");
  const { page, keys, press, sees, shows } = await visit(t, {
    hash: linkTo(moves),
  });
  await keys("a");
  await sees("#why-mark", "loses time");
  await press("Move 9, X 020, loses time");
  await keys("Home");
  const hasText = "Move 9: X 020 wins more slowly than it had to. 003 was";
  await page.locator("#mistakes button", { hasText }).click();
  await shows("003", "proven win in 1 move");
  await shows("020", "proven win in 2 moves");
  await sees("#why-title", "Move 9");
  await press("The missed win");
  await shows("003", "X, last move, on the winning line");
});

test("a move that shortens a loss is shown the longer defence", async (t) => {
  const { start, line } = PUZZLES.find((puzzle) => puzzle.line.length === 7);
  const hash = `#start=${start}&moves=${line[0]}.${line[2]}`;
  const { keys, sees, press, shows } = await visit(t, { hash });
  await keys("a");
  await sees("#why-mark", "loses time");
  await press("The longer defence");
  await shows(line[1], "last move");
  await sees("#detail", "1 of 6");
  await keys(",");
  await sees("#best", `Longest defence: ${line[1]}`);
});

test("against the engine, the person's move is the one explained", async (t) => {
  const { page, keys, play, sees } = await visit(t, {
    hash: `#start=${SEQUENCE}`,
  });
  await keys("a");
  await play("333");
  await page.waitForSelector('[data-cell][aria-label*="O, last move"]');
  await sees("#why-title", "Move 1: X 333");
  await sees("#why-text", /missed.* forced sequence/i);
});

test("a bound is never drawn or worded as a distance", async (t) => {
  const { page } = await visit(t);
  const forms = await page.evaluate(async () => {
    const words = await import(
      new URL("knowledge/words.js", location.href).href
    );
    return [
      [4, 4],
      [1, 4],
      [3, 4],
      [4, null],
      [1, null],
    ].map(([atLeast, within]) => {
      const score = { value: "win", atLeast, within };
      return `W${words.distanceInShort(score)}: ${words.verdictInWords(score, "X")}`;
    });
  });
  assert.deepEqual(forms, [
    "W4: X wins in 4 moves",
    "W≤4: X wins within 4 moves",
    "W≤4: X wins in 3 to 4 moves",
    "W≥4: X wins in 4 or more moves",
    "W: X wins with best play",
  ]);
});
