// What the browser keeps: across reloads, tabs and releases.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HOME, fromRelease, linkTo, visit } from "./visit.js";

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

test("a session and a link from release 1.0 open whole", async (t) => {
  const stored = { "qubic-session-v1": fromRelease("session.json") };
  const returning = await visit(t, { stored });
  assert.equal(await returning.page.inputValue("#player-O"), "person");
  const guest = await visit(t, { hash: new URL(fromRelease("link.txt")).hash });
  for (const { press, shows } of [returning, guest]) {
    await shows("123", "O");
    await shows("330", "O, last move");
    await press("Redo");
    await shows("012", "X, last move");
  }
  await returning.reopen("3 moves: 000 111 003");
  await returning.shows("003", "last move");
});

test("release 1.0's earlier lines become side lines and earlier games", async (t) => {
  const line = (text) => ({ start: "", moves: text.split(" "), at: 2 });
  const old = JSON.parse(fromRelease("session.json"));
  old.line = line("000 111 001");
  const shelf = ["000 222", "333 330", "000 111 002 003", "333 300"].map(line);
  const draft = { marks: { 123: "O" }, mover: "X" };
  Object.assign(old.settings, { shelf, draft, paused: true, theme: "dark" });
  old.settings.levels.O = 7;
  const stored = { "qubic-session-v1": JSON.stringify(old) };
  const { page, press, sees, shows, tree, reload, reopen } = await visit(t, {
    stored,
  });
  await shows("123", "O");
  await press("Cancel");
  await reload();
  await shows("111", "last move");
  assert.equal(await tree(), "000 111 (222) 001 (002 003)");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await press("Last move");
  await sees("#pause", "Let the engine move");
  await reopen("333 330");
  await shows("330", "last move");
  assert.equal(await tree(), "333 330 (300)");
});

test("damaged storage gives an empty board that works", async (t) => {
  const stored = {
    "qubic-session-v2": '{"game":"#start=nonsense","settings":{}}',
    "qubic-kept-v2:x": "{",
  };
  const { page, play, shows } = await visit(t, { stored, people: true });
  await play("000");
  await shows("000", "last move");
  await page.click("#open");
  assert.ok(await page.isHidden("#library"));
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
  await later.reopen("2 moves: 000 111");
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
  await keys("n");
  await press("Bring it back");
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
