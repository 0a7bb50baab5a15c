// What the browser keeps: across reloads, tabs and releases.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HOME, keyFor, linkTo, visit } from "./visit.js";

test("a position is set up, and a reload loses nothing", async (t) => {
  const { page, link, play, press, sees, shows } = await visit(t, {
    people: true,
  });
  await press("Set up");
  await play("000", "123", "321", "321");
  await page.reload();
  await page.check("#brush-O");
  await play("333");
  await page.check("#mover-O");
  await press("Done");
  await sees("#status", "O to move");
  await play("111", "222");
  await press("Undo");
  await shows("222", "empty");

  await page.goto("about:blank");
  await page.goto(HOME);
  await shows("111", "O, last move");
  await page.reload();
  await shows("123", "X");
  await shows("321", "empty");
  assert.equal(await page.inputValue("#player-O"), "person");
  await press("Redo");
  await shows("222", "X, last move");

  const { hash } = new URL(await link());
  const guest = await visit(t, { hash });
  await guest.shows("222", "X, last move");
  await guest.shows("333", "O");
});

test("damaged storage gives an empty board that works", async (t) => {
  const session = {
    game: "#start=nonsense",
    past: [7],
    overlay: { kind: "setup" },
    settings: { levels: 3 },
  };
  for (const stored of [
    {
      [keyFor("session-v3")]: JSON.stringify(session),
      [keyFor("kept-v2:x")]: "{",
    },
    { "qubic-session-v2": '{"game":7}', "qubic-kept-v2:x": '{"draft":{}}' },
  ]) {
    const { play, shows, kept } = await visit(t, { stored, people: true });
    await play("000");
    await shows("000", "last move");
    assert.deepEqual(await kept(), []);
  }
});

test("storage that is forbidden says so, and the address keeps the game", async (t) => {
  const script = () => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const { play, sees, shows, reload } = await visit(t, {
    script,
    people: true,
  });
  await sees("#storage-warning", "not being kept");
  await play("000");
  await shows("000", "last move");
  await reload();
  await shows("000", "last move");
});

test("storage that fills up says so until there is room again", async (t) => {
  const { page, play, sees, shows, reload, tree } = await visit(t, {
    people: true,
  });
  await play("000");
  await shows("000", "last move");
  await page.evaluate(() => {
    for (const area of [localStorage, sessionStorage]) {
      area.filler = "";
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          area.filler += "x".repeat(size);
        } catch {
          // Try half as much.
        }
      }
    }
  });
  await play("111");
  await sees("#storage-warning", "full or forbidden");
  await reload();
  assert.equal(await tree(), "000 111");
  await sees("#storage-warning", "full or forbidden");
  await page.evaluate(() =>
    [localStorage, sessionStorage].forEach((area) => area.removeItem("filler")),
  );
  await play("222");
  await page.waitForSelector("#storage-warning", { state: "detached" });
});

test("the browser is asked to keep the storage, once there is a game", async (t) => {
  const script = () => {
    window.asked = 0;
    if (!navigator.storage) return;
    navigator.storage.persist = async () => ++window.asked > 0;
  };
  const { page, play, shows } = await visit(t, { script, people: true });
  assert.equal(await page.evaluate("asked"), 0);
  await play("000", "111");
  await shows("111", "last move");
  assert.equal(await page.evaluate("asked"), 1);
});

test("Delete in a second tab leaves the first tab's game under Open", async (t) => {
  const first = await visit(t, { people: true });
  await first.play("000", "111", "222");
  await first.shows("222", "last move");
  const second = await first.newTab();
  await second.press("Delete");
  await second.shows("111", "last move");
  assert.deepEqual(await second.kept(), ["3 moves: 000 111 222"]);
});

test("the entries under Open can be told apart", async (t) => {
  const { page, play, press, sees, pasteOnPage, shows, kept } = await visit(t);
  for (const cell of ["123", "321"]) {
    await press("Set up");
    await play(cell);
    await press("Done");
    await sees("#status", "X to move");
    await press("New game");
    await shows(cell, "empty");
  }
  for (const last of ["301", "302"]) {
    await pasteOnPage(`000 001 002 003 010 011 012 013 ${last}`);
    await shows(last, "last move");
  }
  await press("New game");
  await shows("302", "empty");
  assert.deepEqual((await kept()).sort(), [
    "9 moves: 000 001 002 003 … 012 013 301",
    "9 moves: 000 001 002 003 … 012 013 302",
    "Position: 1 X, 0 O: X to move; X 123, O nowhere",
    "Position: 1 X, 0 O: X to move; X 321, O nowhere",
  ]);
  await press("Open");
  const pictures = await page
    .locator(".thumbnail .X")
    .evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  assert.equal(new Set(pictures).size, 4);
});

test("games that would read alike under Open show where they differ", async (t) => {
  const { pasteOnPage, reaches, kept } = await visit(t);
  for (const link of [
    "#moves=000.111&v=2&lines=1-222",
    "#moves=000.111&v=2&lines=1-333",
    "#moves=000.001.002.003.010.011.012.013.301",
    "#moves=000.001.002.003.020.011.012.013.301",
    "#moves=123",
  ]) {
    await pasteOnPage(link);
    await reaches(link);
  }
  assert.deepEqual((await kept()).sort(), [
    "2 moves, 1 side line: 000 111; from move 2: 222",
    "2 moves, 1 side line: 000 111; from move 2: 333",
    "9 moves: 000 001 002 003 010 011 012 013 301",
    "9 moves: 000 001 002 003 020 011 012 013 301",
  ]);
});

test("looking around in an old tab does not make its game the latest", async (t) => {
  const old = await visit(t, { hash: linkTo(["000", "111"]) });
  const fresh = await old.newTab(linkTo(["333", "222"]));
  await fresh.page.selectOption("#player-O", "7");
  await fresh.press("Previous move");
  await fresh.shows("333", "last move");
  await old.press("Previous move");
  await old.shows("000", "last move");
  await old.press("Learn");
  const next = await old.newTab();
  assert.equal(await next.address(), "#moves=333.222&at=1");
  assert.equal(await next.page.inputValue("#player-O"), "7");
});

test("a link that is cut off before its moves leaves the game alone", async (t) => {
  const first = await visit(t, { hash: linkTo(["000", "111"]) });
  const { sees, tree } = await first.newTab("#moves=");
  await sees("#notice", /your game stays.*cut off after “#moves=”/s);
  assert.equal(await tree(), "000 111");
});

test("Undo in Set up does not delete a kept set-up that was opened", async (t) => {
  const { play, press, shows, reopen, kept } = await visit(t);
  await press("Set up");
  await play("123");
  await press("Cancel");
  await press("Set up");
  await play("300", "301");
  await reopen("X 123");
  await shows("123", "X");
  await press("Undo");
  await shows("301", "X");
  await press("Undo");
  await press("Cancel");
  assert.deepEqual(
    (await kept()).map((text) => text.match(/X [\d ]+,/)[0]).sort(),
    ["X 123,", "X 300 301,", "X 300,"],
  );
});

test("on a reload the stored game beats a stale address", async (t) => {
  const { page, play, shows, reload, tree } = await visit(t, { people: true });
  await play("000", "111");
  await shows("111", "last move");
  await page.evaluate(() => history.replaceState(null, "", "#moves=000"));
  await reload();
  await shows("111", "last move");
  assert.equal(await tree(), "000 111");
});

test("a tab that changes only the theme costs no other its game", async (t) => {
  const first = await visit(t, { people: true });
  await first.play("000");
  await first.shows("000", "last move");
  const second = await first.newTab();
  await second.play("111");
  await second.shows("111", "last move");
  await first.page.click("#theme");
  const third = await first.newTab();
  assert.equal(await third.tree(), "000 111");
  assert.equal(await third.page.getAttribute("html", "data-theme"), "light");

  await first.play("222");
  await first.shows("222", "last move");
  await Promise.all([first, second, third].map(({ page }) => page.close()));
  const later = await first.newTab();
  assert.equal(await later.tree(), "000 222");
  await later.reopen("000 111");
  await later.shows("111", "last move");
});

test("a link in a new tab shows its own game, even the empty board", async (t) => {
  const first = await visit(t, { people: true });
  const empty = new URL(await first.link()).hash;
  await first.play("000");
  await first.shows("000", "last move");
  await first.press("Set up");
  await first.play("123");
  const second = await first.newTab(linkTo(["000"]));
  assert.ok(await second.page.isHidden("#editor"));
  assert.deepEqual(await second.cellsWith(", X"), ["000"]);
  const third = await first.newTab(empty);
  assert.deepEqual(await third.cellsWith(", X"), []);
  await first.reload();
  assert.deepEqual(await first.cellsWith(", X"), ["000", "123"]);
});

test("nothing loses a set-up, and Clear can be undone", async (t) => {
  const { play, press, keys, shows, pasteOnPage, reopen, reload } =
    await visit(t);
  await press("Set up");
  await play("123", "321");
  await press("Clear");
  await shows("123", "empty");
  await keys("u");
  await shows("321", "X");
  await keys("r");
  await reload();
  await keys("u");
  await shows("321", "X");
  for (const leave of [
    () => press("New game"),
    () => pasteOnPage("000 111"),
    () => press("Cancel"),
    () => press("Clear"),
  ]) {
    await leave();
    await shows("123", "empty");
    await reload();
    await reopen("Set-up: 2 X, 0 O");
    await shows("123", "X");
  }
});
