// What releases 1.0, 1.1 and 1.2 stored opens whole. The files are theirs.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HOME, fromRelease, keyFor, visit } from "./visit.js";

const TREE = "000 111 001 222 (300 301 (310))";

/** Release 1.2's keys name the page's folder, which was the root. */
function oldTab(name) {
  const text = fromRelease(`${name}.json`);
  return JSON.parse(text.replaceAll("qubic / ", keyFor("")));
}

/** Puts a tab back as an old release's page left it, and reloads it. */
async function reloadOldTab(t, name) {
  const old = oldTab(name);
  const tab = await visit(t, { serviceWorkers: "block" });
  const { page } = tab;
  await page.goto("about:blank");
  await page.route(HOME, (route) =>
    route.fulfill({ contentType: "text/html", body: "" }),
  );
  await page.goto(HOME + old.address);
  await page.evaluate((old) => {
    for (const area of ["localStorage", "sessionStorage"]) {
      window[area].clear();
      Object.assign(window[area], old[area]);
    }
  }, old);
  await page.unroute(HOME);
  await tab.reload();
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  return tab;
}

test("release 1.0's tab keeps its set-up, and each game as itself", async (t) => {
  const { page, press, shows, tree, reload, reopen, kept } = await reloadOldTab(
    t,
    "1.1/page/tab-of-1.0",
  );
  await shows("123", "X");
  await reload();
  await press("Cancel");
  await shows("001", "last move");
  assert.equal(await tree(), "000 111 001");
  assert.deepEqual(
    (await kept()).filter((text) => /moves/.test(text)),
    ["4 moves: 000 111 002 003", "2 moves: 000 222", "2 moves: 333 330"],
  );
  assert.equal(await page.inputValue("#player-O"), "person");
  await reopen("333 330");
  await shows("330", "last move");
});

test("release 1.1's tab keeps its side lines, games and set-ups", async (t) => {
  const { press, shows, tree, kept, reopen } = await reloadOldTab(
    t,
    "1.1/page/tab-in-set-up",
  );
  await shows("123", "X");
  await press("Cancel");
  await shows("300", "last move");
  assert.equal(await tree(), TREE);
  assert.deepEqual((await kept()).sort(), [
    "3 moves: 333 330 303",
    "Set-up: 2 X, 0 O: X to move; X 012 210, O nowhere",
    "Set-up: 3 X, 1 O: O to move; X 000 123 300, O 111",
  ]);
  await reopen("333 330 303");
  await shows("303", "last move");
});

test("release 1.1's tab keeps its puzzle, with its miss, and the progress", async (t) => {
  const { page, play, press, sees, tree } = await reloadOldTab(
    t,
    "1.1/page/tab-in-a-puzzle",
  );
  await sees('[data-choice="win"][aria-pressed="true"]', "1 of");
  await play("330");
  await sees("#status", "Solved");
  assert.doesNotMatch(await page.innerText("#board"), /first try/);
  await press("Game");
  assert.equal(await tree(), TREE);
});

test("release 1.2's tab keeps its side lines, history, settings and games", async (t) => {
  const { page, keys, press, shows, tree, kept, reaches } = await reloadOldTab(
    t,
    "1.2/page/tab-in-the-game",
  );
  await shows("300", "last move");
  assert.equal(await tree(), TREE);
  assert.equal(await page.inputValue("#time"), "3000");
  assert.deepEqual(await kept(), [
    "Set-up: 3 X, 1 O: O to move; X 000 123 300, O 111",
    "4 moves, 2 side lines: 000 111 001 222",
    "12 moves: 000 112 003 121 … 120 111 123",
    "Set-up: 2 X, 0 O: X to move; X 012 210, O nowhere",
  ]);
  await press("Redo");
  await shows("033", "last move");
  await keys("u u u u u u u u u");
  await reaches("#moves=000.112.003.121.303.122.001.002.110.120.111.123&at=9");
});

test("release 1.2's tab keeps its set-up, with that one's history", async (t) => {
  const { press, shows, tree } = await reloadOldTab(
    t,
    "1.2/page/tab-in-set-up",
  );
  await shows("123", "X");
  await press("Redo");
  await shows("321", "X");
  await press("Undo");
  await press("Undo");
  await shows("123", "empty");
  await press("Cancel");
  assert.equal(await tree(), TREE);
});

test("release 1.2's tab keeps its puzzle, with its moves and hint", async (t) => {
  const { play, sees, shows } = await reloadOldTab(
    t,
    "1.2/page/tab-in-a-puzzle",
  );
  await sees('[data-choice="fork"][aria-pressed="true"]', "0 of");
  await sees('[data-choice="win"]', "1 of");
  await shows("123", "O, last move");
  await sees("#detail", "Look in layer 2");
  await play("220");
  await sees("#detail", /^120 is right\.$/);
});

test("release 1.2's tab keeps its step, and the finished lessons", async (t) => {
  const { page, sees } = await reloadOldTab(t, "1.2/page/tab-in-a-lesson");
  await sees("#task-about", "Forced sequences, 2 of 2");
  const done = page.locator("[data-choice]", { hasText: "done" });
  assert.match(await done.innerText(), /Forks/);
});

test("release 1.2's tab keeps the move that was tried again", async (t) => {
  const { play, press, sees, shows } = await reloadOldTab(
    t,
    "1.2/page/tab-in-a-retry",
  );
  await sees("#task-text", "110 loses.");
  await press("Try again");
  await sees("#task-text", "Find a move that keeps the win.");
  await play("101");
  await sees("#status", "Solved");
  await press("Done");
  await shows("110", "last move");
});

for (const release of ["1.1", "1.2"]) {
  test(`a new tab takes up release ${release}'s session, link and file`, async (t) => {
    const stored = oldTab(`${release}/page/tab-in-set-up`).localStorage;
    const { press, shows, tree, pasteOnPage } = await visit(t, { stored });
    for (const [open, last] of [
      [() => press("Cancel"), "300"],
      [() => pasteOnPage(fromRelease(`${release}/page/game.txt`)), "222"],
      [() => pasteOnPage(fromRelease(`${release}/page/link.txt`)), "300"],
    ]) {
      await open();
      await shows(last, "last move");
      assert.equal(await tree(), TREE);
      await press("New game");
      await shows("000", "empty");
    }
  });
}

test("a new tab takes up release 1.0's session and link", async (t) => {
  const stored = { "qubic-session-v1": fromRelease("1.0/session.json") };
  const returning = await visit(t, { stored });
  const guest = await visit(t, {
    hash: new URL(fromRelease("1.0/link.txt")).hash,
  });
  for (const { press, shows } of [returning, guest]) {
    await shows("123", "O");
    await shows("330", "O, last move");
    await press("Next move");
    await shows("012", "X, last move");
  }
  await returning.reopen("000 111 003");
  await returning.shows("003", "last move");
});

test("release 1.0's game is not lengthened by an earlier one that it begins", async (t) => {
  const old = JSON.parse(fromRelease("1.0/session.json"));
  old.line = { start: "", moves: ["000", "111"], at: 2 };
  const { address, kept } = await visit(t, {
    stored: { "qubic-session-v1": JSON.stringify(old) },
  });
  assert.equal(await address(), "#moves=000.111");
  assert.deepEqual(await kept(), ["3 moves: 000 111 003"]);
});

test("an engine that release 1.0 had paused still waits", async (t) => {
  const old = JSON.parse(fromRelease("1.0/session.json"));
  old.line.at = 3;
  Object.assign(old.settings, { paused: true, levels: { X: null, O: 7 } });
  const { page, sees } = await visit(t, {
    stored: { "qubic-session-v1": JSON.stringify(old) },
  });
  await sees("#pause", "Let the engine move");
  assert.equal(await page.inputValue("#player-O"), "7");
});
