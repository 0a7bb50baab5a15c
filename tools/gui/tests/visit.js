// A visitor to the page. Importing this starts a back end and a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";

import { startBrowser, startServer } from "./support.js";

export const BOARD = `XO-- X--- X--- ----
X--- ---- ---- ----
---- -O-- ---- -O--
XO-- ---- ---- ----
O
`;
// O's last move leaves 003 open, and X takes it.
export const X_WINS = ["000", "111", "001", "222", "002", "333", "003"];
// X to move has a forced sequence of three moves, and no shorter one.
export const SEQUENCE =
  "-------O--XXX--X/---O-----O------/------X---------/---O----O------- X";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

export const [backEnd, browser] = await Promise.all([
  // Analysis goes on throughout a test, and must leave the browser a core.
  startServer(["--option", "Seed=0", "--option", "Threads=1"]),
  startBrowser(),
]);
after(() => Promise.all([backEnd.stop(), browser.close()]));

export const HOME = backEnd.url;

export function linkTo(moves) {
  return `#moves=${moves.join(".")}`;
}

export const PUZZLES = readFileSync(
  new URL("../web/puzzles.txt", import.meta.url),
  "utf8",
)
  .match(/^[^#\n].*/gm)
  .map((text) => {
    const [rows, mover, theme, difficulty, answers, line] = text.split(" ");
    return {
      start: `${rows} ${mover}`,
      theme,
      difficulty: Number(difficulty),
      answers: answers.split(","),
      line: line.split("."),
    };
  });

/** What a browser has stored that left off at this puzzle, in release 1.1. */
export function atPuzzle({ start }, more = {}) {
  const progress = { level: 3, group: "mixed", current: start, results: {} };
  return { "qubic-puzzles-v1": JSON.stringify({ ...progress, ...more }) };
}

/** A file that a release wrote, such as "1.0/link.txt". */
export function fromRelease(name) {
  const path = `../../../tests/stored/${name}`;
  return readFileSync(new URL(path, import.meta.url), "utf8");
}

/** Today's key for something that is stored. */
export function keyFor(name) {
  return `qubic ${new URL(HOME).pathname} ${name}`;
}

/**
 * A first visit, by a browser with `stored` in its localStorage, which runs
 * `script` before each page. Other options are its context's. The test fails on
 * a script error or a request to elsewhere.
 */
export async function visit(
  t,
  { at = backEnd, hash = "", people, stored, script, ...options } = {},
) {
  const context = await browser.newContext({
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (script) await context.addInitScript(script);
  if (stored) {
    await context.addInitScript((items) => {
      if (location.protocol !== "http:") return;
      if (localStorage.length === 0) Object.assign(localStorage, items);
    }, stored);
  }

  async function newTab(fragment = "") {
    const page = await context.newPage();
    page.on("request", (request) => {
      if (!request.url().startsWith(at.url)) faults.push(request.url());
    });
    await page.goto(at.url + fragment);
    await page.waitForSelector("body.ready");
    return { ...controls(page), newTab };
  }
  const tab = await newTab(hash);
  if (people) await tab.page.selectOption("#player-O", "person");
  return tab;
}

function controls(page) {
  const cell = (name) => page.locator(`[data-cell="${name}"]`);
  const press = (name) =>
    page.getByRole("button", { name, exact: true }).click();
  /** On a phone these buttons are in the menu. */
  const choose = async (name) => {
    if (await page.isVisible(".more")) await press("Menu");
    await press(name);
  };
  return {
    page,
    cell,
    press,
    choose,
    /** The game, as the page's address has it. */
    address: () => page.evaluate(() => location.hash),
    /** Waits until that is this one. */
    reaches: (hash) =>
      page.waitForFunction((hash) => location.hash === hash, hash),
    /** So that no offer runs out, however slow the machine is. */
    async stopClock() {
      await page.clock.install();
      await page.clock.pauseAt(Date.now() + 600_000);
    },
    /** Turns analysis on or off. */
    analyse: () => page.keyboard.press("a"),
    /** Waits until the element's text matches. */
    sees: (selector, hasText) => page.locator(selector, { hasText }).waitFor(),
    /** Waits until the cell's description holds the words. */
    shows: (name, words) =>
      page.waitForSelector(`[data-cell="${name}"][aria-label*="${words}"]`),
    /** The cells whose description holds the words. */
    cellsWith: (words) =>
      page
        .locator(`[data-cell][aria-label*="${words}"]`)
        .evaluateAll((cells) => cells.map((each) => each.dataset.cell)),
    async play(...names) {
      for (const name of names) await cell(name).click();
    },
    async paste(text) {
      await choose("Open");
      await page.fill("#pasted", text);
      await press("Open this text");
    },
    async openFile(path) {
      if (!(await page.isVisible("dialog"))) await choose("Open");
      await page.setInputFiles("#file", path);
    },

    /** A paste onto the page itself, of text or of a file. */
    pasteOnPage: (text, file) =>
      page.evaluate(
        ([text, file]) => {
          const clipboardData = new DataTransfer();
          if (file) clipboardData.items.add(new File([text], file.name, file));
          else if (text) clipboardData.setData("text/plain", text);
          const event = new Event("paste", { cancelable: true });
          document.dispatchEvent(Object.assign(event, { clipboardData }));
        },
        [text, file],
      ),
    async keys(text) {
      for (const key of text.split(" ")) await page.keyboard.press(key);
    },
    /** The moves in the list, with each side line in brackets. */
    tree: () =>
      page.locator("#moves").evaluate(function text(list) {
        const items = [
          ...list.querySelectorAll(":scope > :is(button, div)"),
        ].map((item) => item.dataset.move ?? `(${text(item)})`);
        return items.join(" ");
      }),
    async link() {
      await choose("Save");
      const link = await page.inputValue("#link");
      await page.keyboard.press("Escape");
      return link;
    },
    async save(button, path) {
      await press("Save");
      const download = page.waitForEvent("download");
      await press(button);
      await (await download).saveAs(path);
      await page.keyboard.press("Escape");
    },
    async reload() {
      await page.reload();
      await page.waitForSelector("body.ready");
    },
    /** Opens an earlier game or set-up. */
    async reopen(hasText) {
      await choose("Open");
      await page.locator("#kept button", { hasText }).click();
    },
    /** The descriptions of those, the latest first. */
    async kept() {
      await choose("Open");
      await page.waitForSelector("dialog[open]");
      const entries = page.locator("#kept button > span");
      const texts = await entries.evaluateAll((all) =>
        all.map(
          ({ children }) =>
            `${children[0].textContent}: ${children[1].textContent}`,
        ),
      );
      await page.keyboard.press("Escape");
      return texts;
    },
    box: (selector) => page.locator(selector).boundingBox(),
    /** Where a cell is drawn in the cube. */
    node: (name) =>
      page.evaluate((node) => {
        const { a, e, f } = document
          .querySelector(`[data-node="${node}"]`)
          .getScreenCTM();
        return { x: e, y: f, scale: a };
      }, name),
  };
}
