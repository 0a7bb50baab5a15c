// Side lines: making them, and keeping them in links and files.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { QUBIC, temporaryFolder } from "./support.js";
import { HOME, X_WINS, linkTo, visit } from "./visit.js";

const LINK = "#moves=000.111.001.222&v=2&lines=2-300.301.302_3-310_0-333";
const TREE = "000 111 (333) 001 222 (300 301 (310) 302)";

test("another move makes a side line, and the game stays", async (t) => {
  const hash = linkTo(X_WINS);
  const { play, press, keys, sees, shows, tree } = await visit(t, {
    hash,
    people: true,
  });
  await press("Move 3, X 001");
  await play("300", "301");
  await sees("#detail", "Side line: X played 301");
  await press("Previous move");
  await play("310");
  await shows("310", "last move");
  assert.equal(await tree(), "000 111 001 222 (300 301 (310)) 002 333 003");
  await press("Move 4, O 300, in a side line");
  await shows("300", "last move");
  await keys("ArrowUp");
  await shows("222", "last move");
  await keys("ArrowDown");
  await press("Back to game");
  await shows("001", "last move");
  await press("Last move");
  await sees("#status", "X wins");
});

test("no number of tries pushes the game out", async (t) => {
  const hash = linkTo(X_WINS);
  const { page, play, keys, sees, shows, cellsWith, reload } = await visit(t, {
    hash,
    people: true,
  });
  for (const cell of (await cellsWith("empty")).slice(0, 24)) {
    await keys("Home");
    await play(cell);
    await shows(cell, "last move");
  }
  await reload();
  assert.equal(await page.locator(".side-line").count(), 24);
  await keys("m End");
  await sees("#status", "X wins");
});

test("the engine answers a move that is tried, or tried again", async (t) => {
  const hash = linkTo(X_WINS.slice(0, 6));
  const { page, play, press, sees, shows, tree } = await visit(t, { hash });
  await page.selectOption("#player-O", "10");
  await page.selectOption("#time", "100");
  await press("Move 4, O 222");
  await play("002");
  await shows("003", "O, last move");
  await sees("#detail", "Side line");
  assert.equal(await tree(), "000 111 001 222 002 333 (003)");
});

test("a line is made the main one, deleted and put back", async (t) => {
  const { press, sees, shows, tree, stopClock } = await visit(t, {
    hash: LINK,
  });
  await stopClock();
  await press("Move 4, O 310, in a side line");
  await press("Make main");
  await sees("#detail", /^O played 310/);
  const promoted = "000 111 (333) 300 310 (001 222) (301 302)";
  assert.equal(await tree(), promoted);
  await press("Move 3, X 001, in a side line");
  await press("Delete");
  await shows("111", "last move");
  assert.equal(await tree(), "000 111 (333) 300 310 (301 302)");
  await press("Put it back");
  await shows("001", "last move");
  assert.equal(await tree(), promoted);
});

test("side lines survive a reload, a link and a file", async (t) => {
  const folder = temporaryFolder(t);
  const [file, linkFile] = [join(folder, "game"), join(folder, "link")];
  const host = await visit(t, { hash: LINK });
  await host.press("Move 4, O 301, in a side line");
  await host.shows("301", "last move");
  await host.reload();
  assert.equal(await host.tree(), TREE);
  const link = await host.link();
  assert.equal(link, `${HOME}${LINK}&view=1.4`);
  await host.save("Save the game", file);
  writeFileSync(linkFile, `<${link}>\n`);

  const replay = (...words) =>
    spawnSync(QUBIC, ["replay", ...words], { encoding: "utf8" });
  const main = replay("--moves", "000 111 001 222").stdout;
  assert.match(main, /X to move/);
  for (const path of [file, linkFile]) {
    const { stdout, stderr, status } = replay(path);
    assert.deepEqual([stdout, stderr, status], [main, "", 0]);
  }

  writeFileSync(file, `\ufeff${readFileSync(file)}`, "utf16le");
  const guest = await visit(t);
  for (const [open, last] of [
    [() => guest.page.goto(link), "301"],
    [() => guest.pasteOnPage(link), "301"],
    [() => guest.openFile(linkFile), "301"],
    [() => guest.openFile(file), "222"],
  ]) {
    await open();
    await guest.shows(last, "last move");
    assert.equal(await guest.tree(), TREE);
    assert.ok(await guest.page.isHidden("#notice"));
    await guest.press("New game");
    await guest.shows("000", "empty");
  }
});

test("moves in parentheses open as side lines", async (t) => {
  const { page, pasteOnPage, shows, tree } = await visit(t);
  await pasteOnPage("1. 000 111\n2. 001 (2. 333 222) 002\n");
  await shows("002", "last move");
  assert.equal(await tree(), "000 111 001 002 (333 222)");
  assert.ok(await page.isHidden("#notice"));
});

test("a bad side line gets a warning, and costs no other", async (t) => {
  const { pasteOnPage, sees, tree } = await visit(t);
  const file = (version) =>
    `000 111\n# Qubic side lines, version ${version}\n# line 000 000 <b> 222\n# line 333\n`;
  for (const [text, warning, moves] of [
    [
      file(2),
      /Side line 1: 000 is already taken[^]*<b>/,
      "000 111 (333) (222)",
    ],
    [
      `${file(2)}# line ${"010 ".repeat(5000)}\n# line 123\n`,
      "Side line 3: left out",
      "000 111 (333) (123) (222)",
    ],
    [file(3), "version 3", "000 111"],
    ["#moves=000&v=2&lines=0-111_7-222&view=9.9", "side line 2", "000 (111)"],
    ["#moves=123&v=4&lines=0-111", "version 4", "123"],
  ]) {
    await pasteOnPage(text);
    await sees("#notice.warning", warning);
    assert.equal(await tree(), moves);
  }
});

test("a large tree is drawn folded, so that a step has little to redraw", async (t) => {
  const cells = Array.from({ length: 50 }, (_, n) =>
    (n + 8).toString(4).padStart(3, "0"),
  );
  const lines = cells.flatMap((second) =>
    cells
      .slice(0, 4)
      .filter((third) => third !== second)
      .map((third) => `# line 000 ${second} ${third} 333 332`),
  );
  const { page, pasteOnPage, press, sees, shows } = await visit(t);
  await pasteOnPage(
    `000 001\n# Qubic side lines, version 2\n${lines.join("\n")}`,
  );
  await shows("001", "last move");
  assert.equal(await page.locator("#moves button").count(), 2 + cells.length);
  await sees(".side-line:last-child", "and 12 more");
  await press("Move 2, O 321, in a side line");
  await press("Move 5, X 332, in a side line");
  await shows("332", "last move");
});
