// Where things are, on a desk and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, linkTo, visit } from "./visit.js";

const LONG = linkTo(
  "100 101 112 113 121 120 133 132 202 203 210 211 223 222 231 230 310 311 323 322 000 001 012 013".split(
    " ",
  ),
);

test("a phone shows everything without scrolling sideways", async (t) => {
  const { page, cell, shows } = await visit(t, {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    colorScheme: "dark",
    people: true,
  });
  await page.getByRole("switch").check();
  await cell("213").tap();
  await cell("213").tap();
  await shows("213", "X, last move");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, 320);

  const brightness = () =>
    page.evaluate(() =>
      Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)),
    );
  assert.ok((await brightness()) < 50);
  await page.click("#theme");
  assert.ok((await brightness()) > 200);
});

test("a phone's first screen has the goal, large cells and the steps", async (t) => {
  const { page, box } = await visit(t, PHONE);
  assert.match(await page.innerText("#goal"), /Four in a line wins/);
  for (const selector of ["#goal", "#layers", "#back", "#forward"]) {
    const { y, height } = await box(selector);
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, selector);
  }
  const { width, height } = await box('[data-cell="000"]');
  assert.ok(width >= 40 && height >= 40);
});

test("the board's buttons fit its card at any size", async (t) => {
  const { page, box } = await visit(t);
  for (const width of [320, 360, 390, 700, 820, 1060, 1200, 1366]) {
    await page.setViewportSize({ width, height: 700 });
    const [card, last] = [await box("#board"), await box("#latest")];
    assert.ok(last.x + last.width < card.x + card.width, `at ${width}`);
  }
});

test("a first tap shows a cell's lines, and a second plays it", async (t) => {
  const { page, cell, sees, shows, tree } = await visit(t, {
    ...PHONE,
    people: true,
  });
  const lit = async () => [
    await page.locator("#layers .lit-line").count(),
    (await page.locator(".letter").allTextContents()).join(""),
  ];
  await cell("000").tap();
  await sees("#detail", "Tap 000 again");
  assert.deepEqual(await lit(), [3, "AAABBBCCCDDD"]);
  await cell("001").tap();
  assert.deepEqual(await lit(), [2, "AAABBB"]);
  await cell("001").tap();
  await shows("001", "last move");
  assert.deepEqual([await tree(), await lit()], ["001", [0, ""]]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.waitForSelector(".layer-number");
  await shows("001", "last move");
});

test("a long notice covers no button of the header or the board", async (t) => {
  const { page, sees, box } = await visit(t, {
    hash: linkTo(Array(30).fill("000")),
  });
  await sees("#notice", "already taken");
  for (const [width, height, selectors] of [
    [1366, 650, ["header", "#board", "#record"]],
    [1060, 650, ["header", "#board", "#record"]],
    [800, 900, ["header"]],
    [390, 664, ["header"]],
  ]) {
    await page.setViewportSize({ width, height });
    const a = await box("#notice");
    for (const selector of selectors) {
      const b = await box(selector);
      const apart =
        a.y >= b.y + b.height || a.x >= b.x + b.width || b.x >= a.x + a.width;
      assert.ok(apart, `${selector} at ${width}`);
    }
  }
});

test("on a low screen the moves have room, and stay under a double click", async (t) => {
  const viewport = { width: 1366, height: 650 };
  const { page, sees, shows, box } = await visit(t, { hash: LONG, viewport });
  await page.getByRole("switch").check();
  const list = await box("#moves");
  assert.ok(list.height >= 140 && list.y + list.height <= viewport.height);
  const move = '#moves [aria-label^="Move 17,"]';
  const before = await box(move);
  const click = () =>
    page.mouse.click(before.x + 20, before.y + before.height - 4);
  await click();
  await shows("310", "last move");
  await sees("#certainty", /\w/);
  assert.deepEqual(await box(move), before);
  await click();
  await shows("310", "last move");
});
