// Where things are, on a desk and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, SEQUENCE, linkTo, visit } from "./visit.js";

const LONG = linkTo(
  "100 101 112 113 121 120 133 132 202 203 210 211 223 222 231 230 310 311 323 322 000 001 012 013".split(
    " ",
  ),
);

// A window, and the least width of a cell in it: at first, and beside any panel.
const SCREENS = [
  [320, 454, 30, 18],
  [375, 553, 38, 29],
  [375, 667, 36, 36],
  [568, 320, 24, 24],
  [667, 375, 36, 36],
];

/** The elements that are out of the window, covered, or cut off. */
function outOfView(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    const faulty = elements.filter((element) => {
      const { left, right, top, bottom, width } =
        element.getBoundingClientRect();
      if (width === 0) return false;
      const inside =
        left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      const uppermost = document.elementFromPoint(
        (left + right) / 2,
        (top + bottom) / 2,
      );
      const covered = element.matches("button") && !element.contains(uppermost);
      const cut =
        element instanceof HTMLElement &&
        element.scrollWidth > element.clientWidth + 1;
      return !inside || covered || cut;
    });
    return faulty.map((element) => element.id || element.textContent.trim());
  });
}

const ALWAYS_IN_VIEW =
  "#stage > svg, #status, #detail, #caption, :is(header, #board, #tabs) button";

test("a phone keeps the board and its buttons in view, whatever is read", async (t) => {
  const { page, analyse, press, sees, box } = await visit(t, {
    ...PHONE,
    hash: `${LONG}&at=23`,
  });
  await analyse();
  const cellWidth = async () => (await box('[data-cell="000"]')).width;
  for (const [width, height, first, least] of SCREENS) {
    await page.setViewportSize({ width, height });
    await page.waitForSelector("#panel", {
      state: first > least ? "hidden" : "visible",
    });
    assert.ok((await cellWidth()) >= first, `at ${height}`);
    const tabs = await box("#tabs");
    for (const tab of ["Players", "Analysis", "Moves", "Why", "Graph"]) {
      await press(tab);
      await page.locator("#panel").evaluate((panel) => panel.scrollBy(0, 999));
      const where = `${tab} at ${height}`;
      assert.deepEqual(
        await outOfView(page, `${ALWAYS_IN_VIEW}, #panel`),
        [],
        where,
      );
      assert.deepEqual(await box("#tabs"), tabs, where);
      assert.ok((await cellWidth()) >= least, where);
    }
    assert.ok((await box("#panel")).height >= 110);
    await press("Graph");
  }
  const columns = await page.locator("#layers .axis").evaluateAll((labels) => {
    const { top } = document
      .querySelector('[data-cell="000"]')
      .getBoundingClientRect();
    const above = labels.filter(
      (label) => label.getBoundingClientRect().top < top - 4,
    );
    return above.map((label) => label.textContent).join("");
  });
  assert.equal(columns, "01230123");
  await press("Cube");
  await sees("#caption", "Drag to turn");
  assert.deepEqual(await outOfView(page, "#cube, #forward"), []);
});

test("no prompt of a lesson, a line or a set-up is cut off on a phone", async (t) => {
  const { page, cell, analyse, choose, press, sees } = await visit(t, {
    ...PHONE,
    hash: `#start=${SEQUENCE}`,
  });
  const fits = async (what) => {
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      const faults = await outOfView(
        page,
        `${ALWAYS_IN_VIEW}, #task-text, fieldset`,
      );
      assert.deepEqual(faults, [], `${what} at ${width}`);
      const [detail, turn] = await Promise.all(
        ["#detail", "#turn"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(
        detail.y + detail.height <= turn.y + turn.height + 1,
        `${what} at ${width}`,
      );
    }
  };
  await press("Hint");
  await cell("333").tap();
  await sees("#detail", "Hint:");
  await sees("#caption", "Tap again");
  await fits("a hint");
  await analyse();
  await press("Analysis");
  await press("Step through it");
  await sees("#detail", "1 of 5");
  await fits("a line");
  await choose("Set up");
  await fits("a set-up");
  await press("Learn");
  await press("Lessons");
  await page.click('[data-choice="forks"]');
  await sees("#task-about", "Forks");
  await fits("a task");
  await cell("000").click();
  await sees("#detail", "1 move to go");
  await fits("a reply");
  await press("Solution");
  await sees("#status", "The solution");
  await fits("a moral");
});

test("a long reason scrolls on a phone, and leaves its buttons in view", async (t) => {
  const { page, press, sees } = await visit(t, {
    ...PHONE,
    hash: "#moves=221.333.003.113.111.201.122.332.212.031.121.100.222.020.033.133.023.013.320",
  });
  for (const name of ["Swap sides", "See why", "Show the reasons"])
    await press(name);
  await sees("#why-lines", "The longer defence");
  for (const [width, height] of [...SCREENS, [390, 664]]) {
    await page.setViewportSize({ width, height });
    const faults = await outOfView(page, "#why-text, #why-lines button");
    assert.deepEqual(faults, [], `${width} by ${height}`);
  }
  const scrolled = await page.locator("#why-text").evaluate((text) => {
    text.scrollBy(0, 999);
    return text.scrollTop;
  });
  assert.ok(scrolled > 0);
});

test("the theme follows the system's until one is chosen", async (t) => {
  const { page, choose } = await visit(t, { ...PHONE, colorScheme: "dark" });
  const brightness = () =>
    page.evaluate(() =>
      Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)),
    );
  assert.ok((await brightness()) < 50);
  await choose("Theme: auto");
  assert.ok((await brightness()) > 200);
  const scheme = () => getComputedStyle(document.body).colorScheme;
  assert.equal(await page.evaluate(scheme), "light");
  await page.dblclick("#theme");
  assert.equal(await page.getAttribute("html", "data-theme"), "auto");
});

test("no choice of player is cut off", async (t) => {
  const { page } = await visit(t);
  const spare = await page.locator("#player-O").evaluate((menu) => {
    const copy = menu.cloneNode(true);
    copy.querySelector(":disabled")?.remove();
    document.body.append(Object.assign(copy, { style: "position: fixed" }));
    return menu.offsetWidth - copy.offsetWidth;
  });
  assert.ok(spare >= 0, `${spare}`);
});

test("the second click of a double click presses nothing that has just appeared", async (t) => {
  const { page, press, sees, address } = await visit(t, {
    hash: linkTo(["000", "111"]),
  });
  await press("New game");
  await press("Undo");
  await sees("#detail", "O played 111");
  await press("Set up");
  // Redo takes the place of Cancel.
  const { x, y } = await page.locator("#tools > button").nth(1).boundingBox();
  await page.mouse.dblclick(x + 30, y + 10);
  await press("Previous move");
  await sees("#detail", "X played 000");
  assert.equal(await address(), "#moves=000.111&at=1");
});

test("the board's buttons fit its card at any size", async (t) => {
  const { page, box } = await visit(t);
  for (const width of [700, 820, 1060, 1200, 1366]) {
    await page.setViewportSize({ width, height: 700 });
    await page.waitForSelector("#columns", { state: "attached" });
    assert.deepEqual(
      await outOfView(page, ALWAYS_IN_VIEW.replace(", #caption", "")),
      [],
    );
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
    (await page.locator(".letter text").allTextContents()).join(""),
  ];
  await cell("000").tap();
  await sees("#caption", "000 is on 7 lines. Tap again");
  assert.deepEqual(await lit(), [3, "AAABBBCCCDDD"]);
  await cell("001").tap();
  assert.deepEqual(await lit(), [2, "AAABBB"]);
  await cell("001").tap();
  await shows("001", "last move");
  assert.deepEqual(await lit(), [0, ""]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.waitForSelector(".layer-number");
  assert.equal(await tree(), "001");
});

test("a long notice covers no button of the header or the board", async (t) => {
  const { page, sees, box } = await visit(t, {
    hash: linkTo(Array(30).fill("000")),
  });
  await sees("#notice", "already taken");
  for (const [width, height, selectors] of [
    [1366, 650, ["header", "#board", "#record"]],
    [1060, 650, ["header", "#board", "#record"]],
    [800, 900, ["header", "#board"]],
    [320, 568, ["header", "#layers", "#tools"]],
    [667, 375, ["header", "#layers", "#tools"]],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForSelector(width < 700 ? "#tabs" : "#side > *");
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
