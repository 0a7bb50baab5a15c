// Playing: people, the engine, the pointer and the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HOME, SEQUENCE, X_WINS, linkTo, visit } from "./visit.js";

test("two people play to a win, and step through the game", async (t) => {
  const { page, play, press, sees, shows, cellsWith } = await visit(t, {
    people: true,
  });
  await play("000", "000", ...X_WINS.slice(1), "123");
  await sees("#status", "X wins");
  assert.deepEqual(await cellsWith("winning"), ["000", "001", "002", "003"]);
  assert.deepEqual(await cellsWith("last move"), ["003"]);
  assert.equal(await page.locator(".winning-line").count(), 2);

  await press("Undo");
  await shows("333", "last move");
  await press("Redo");
  await press("Move 2, O 111");
  await shows("001", "empty");
  await press("Next move");
  await shows("001", "X, last move");
});

test("pointing lights a cell's lines in both views; the cube turns", async (t) => {
  const { page, cell, shows } = await visit(t, { people: true });
  const lit = (view) => page.locator(`${view} .lit-line`).count();
  await cell("000").hover();
  assert.deepEqual([await lit("#layers"), await lit("#cube")], [7, 7]);

  const centre = async (name) => {
    const box = await page.evaluate(
      (node) =>
        document.querySelector(`[data-node="${node}"]`).getBoundingClientRect(),
      name,
    );
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = await centre("031");
  await page.mouse.move(x, y);
  assert.deepEqual([await lit("#layers"), await lit("#cube")], [4, 4]);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 10);
  await page.mouse.up();
  const turned = await centre("031");
  assert.ok(turned[0] > x + 20);
  await page.mouse.click(...turned);
  await shows("031", "X, last move");
});

test("the engine plays either side, hints, and waits for an undo", async (t) => {
  const { page, play, press, sees, shows, cellsWith } = await visit(t);
  await page.selectOption("#time", "100");
  await play("000");
  await sees("#detail", "O played");
  await press("Undo");
  await shows("000", "empty");
  await press("Swap sides");
  await press("Let the engine move");
  await sees("#detail", "X played");

  await page.goto(HOME + linkTo(X_WINS.slice(0, 5)));
  await shows("002", "last move");
  await press("Hint");
  await sees("#detail", "Hint: 003");
  assert.deepEqual(await cellsWith("hint"), ["003"]);
});

test("engines play each other to the end", async (t) => {
  const hash = `#start=${SEQUENCE}`;
  const { page, press, sees } = await visit(t, { hash });
  await page.selectOption("#time", "100");
  await page.selectOption("#player-X", "10");
  await press("Let the engine move");
  await sees("#status", "X wins");
});

test("the keyboard alone plays a game", async (t) => {
  const { page, keys, sees, shows } = await visit(t, { people: true });
  await page.focus("#help");
  await keys("Tab Tab Enter");
  await shows("000", "X");
  await keys("PageDown ArrowDown ArrowRight Space");
  await shows("111", "O");
  await keys(
    X_WINS.slice(2)
      .join(" Enter ")
      .replace(/\d(?=\d)/g, "$& "),
  );
  await keys("Enter");
  await sees("#status", "X wins");
  await keys("u u r");
  await shows("333", "last move");
  await keys("Home .");
  await shows("000", "last move");
});

test("the usual keys undo and redo, arrows step, and ? opens Help", async (t) => {
  const { page, keys, sees, shows } = await visit(t, {
    hash: linkTo(["000", "111"]),
  });
  assert.equal(await page.getAttribute("#back", "title"), "Previous move (,)");
  for (const [key, cell, words] of [
    ["Control+z", "000", "empty"],
    ["Control+y", "111", "last move"],
    ["Control+z", "000", "empty"],
    ["Control+Shift+Z", "111", "last move"],
    ["ArrowLeft", "000", "last move"],
    ["ArrowRight", "111", "last move"],
  ]) {
    await keys(key);
    await shows(cell, words);
  }
  await keys("?");
  await sees("dialog[open]", "Four in a line wins");
});

test("choosing to play O lets no level move before it is chosen", async (t) => {
  const { page, press, sees, tree } = await visit(t);
  await page.selectOption("#time", "100");
  for (const choose of [
    () => press("Swap sides"),
    () => page.selectOption("#player-X", "0"),
    () => page.selectOption("#player-O", "5"),
    () => page.selectOption("#player-O", "person"),
  ]) {
    await choose();
    assert.equal(await page.textContent("#status"), "X to move");
    assert.equal(await tree(), "");
  }
  await press("Let the engine move");
  await sees("#detail", "X played");
});

test("as O, Undo goes to O's turn, and then has the engine wait", async (t) => {
  const { page, play, press, sees, tree, cellsWith } = await visit(t);
  await page.selectOption("#time", "100");
  await press("Swap sides");
  await press("Let the engine move");
  await sees("#detail", "X played");
  const opening = await tree();
  await play((await cellsWith("empty"))[0]);
  await page.waitForSelector('[aria-label^="Move 3,"]');
  await press("Undo");
  await sees("#detail", `X played ${opening}`);
  assert.equal(await tree(), opening);
  await press("Undo");
  await sees("#pause", "Let the engine move");
  assert.equal(await tree(), "");
});

test("a fair game begins with a drawn opening, and can be undone", async (t) => {
  const { page, analyse, press, sees, tree, reaches } = await visit(t, {
    hash: linkTo(["123"]),
    people: true,
  });
  await press("Fair game");
  await page.waitForSelector('[aria-label^="Move 3,"]');
  assert.match(await tree(), /^\d{3} \d{3} \d{3}$/);
  await analyse();
  await sees("#verdict", "Drawn with best play");
  await press("Undo");
  await reaches("#moves=123");
});

test("a pause lasts through a move, a new level, a swap and a reload", async (t) => {
  const { page, play, press, keys, sees, reload, tree } = await visit(t);
  await keys("p");
  await sees("#pause", "Resume engine");
  await play("000");
  await sees("#pause", "Let the engine move");
  await page.selectOption("#player-O", "0");
  await press("Swap sides");
  await press("Swap sides");
  await reload();
  assert.equal(await page.textContent("#status"), "O to move");
  assert.equal(await tree(), "000");
  await press("Let the engine move");
  await sees("#detail", "O played");
  await sees("#pause", "Pause engine");
});

test("a new level does not start the engine in an opened game", async (t) => {
  const { page } = await visit(t, { hash: linkTo(["000"]) });
  await page.selectOption("#player-O", "5");
  assert.equal(await page.textContent("#status"), "O to move");
});

test("typing in a menu chooses from it, until a pointer has used it", async (t) => {
  const { page, keys, sees, shows, tree } = await visit(t, {
    hash: linkTo(["000", "111"]),
  });
  await page.focus("#player-O");
  await page.keyboard.type("person");
  assert.equal(await page.inputValue("#player-O"), "person");
  assert.equal(await tree(), "000 111");
  await page.selectOption("#player-O", "4");
  await sees("#pause", "Pause engine");
  await page.focus("#time");
  await page.dispatchEvent("#time", "pointerdown");
  await page.selectOption("#time", "100");
  await keys("p 3 0 3 Enter");
  await shows("303", "X, last move");
  await sees("#pause", "Let the engine move");
  assert.equal(await page.inputValue("#time"), "100");
});

test("typed digits are shown, expire, and never play half a name", async (t) => {
  const { page, keys, sees, shows, tree, stopClock } = await visit(t, {
    people: true,
  });
  await stopClock();
  await keys("1");
  await sees("#typed", "1__");
  await page.clock.runFor(3000);
  assert.ok(await page.isHidden("#typed"));
  await keys("3 0 3 Enter");
  await shows("303", "X, last move");
  await keys("1 3 0 3 Enter");
  await sees("#notice", "three digits");
  await keys("2 1 Backspace 2 2 Enter");
  await shows("222", "last move");
  assert.equal(await tree(), "303 222");
});

test("a click in the cube is for the bead in front, and draws no frame", async (t) => {
  const hash = linkTo(["233"]);
  const { page, node, sees, shows, tree } = await visit(t, {
    hash,
    people: true,
  });
  const [bead, behind] = [await node("233"), await node("302")];
  const [dx, dy] = [behind.x - bead.x, behind.y - bead.y];
  const apart = Math.hypot(dx, dy);
  const reach = Math.min(apart, 12 * bead.scale) / apart;
  assert.ok(reach > 0.5, "the click is nearer to the centre of 302");
  await page.mouse.click(bead.x + reach * dx, bead.y + reach * dy);
  await sees("#caption", "233 is on");
  const corner = await node("030");
  await page.mouse.click(corner.x, corner.y);
  await shows("030", "last move");
  assert.equal(await tree(), "233 030");
  const outline = () =>
    page
      .locator("#cube")
      .evaluate((cube) => getComputedStyle(cube).outlineStyle);
  assert.equal(await outline(), "none");
  await page.focus("#cube-reset");
  await page.keyboard.press("Tab");
  assert.equal(await outline(), "solid");
});
