// axe-core on each kind of screen, and the page's words.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { PHONE, visit } from "./visit.js";

const GAME = "#moves=000.112.003.121.303.122.001.002.110&v=2&lines=3-222";

async function audit(page, what) {
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"] }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(
      ({ target, failureSummary }) => `${id} ${target}: ${failureSummary}`,
    ),
  );
  assert.deepEqual(faults, [], what);
  // A fork has one name.
  const words = await page.locator("body").ariaSnapshot();
  assert.doesNotMatch(words, /\bforce\b|\bforcing\b|double threat/i, what);
}

for (const [screen, options] of [
  ["a desk in the light", { colorScheme: "light" }],
  ["a phone in the dark", { colorScheme: "dark", ...PHONE }],
]) {
  test(`axe-core finds no fault on ${screen}`, async (t) => {
    const { page, analyse, press, choose, keys, sees, pasteOnPage } =
      await visit(t, {
        hash: GAME,
        script: axe.source,
        ...options,
      });
    const openTab = (name) => options.hasTouch && press(name);
    await analyse();
    await openTab("Graph");
    await sees("#mistakes", "Move 9");
    await audit(page, "analysis");
    for (const tab of options.hasTouch
      ? ["Players", "Analysis", "Moves"]
      : []) {
      await press(tab);
      await audit(page, tab);
    }
    await openTab("Why");
    await press("What follows");
    await sees("#detail", "1 of");
    await audit(page, "a line");
    await choose("Set up");
    await pasteOnPage("");
    await audit(page, "a set-up and a notice");
    await keys("Escape");
    for (const mode of ["Puzzles", "Learn"]) {
      await press(mode);
      await sees("#status", / to /);
      await audit(page, mode);
    }
    await pasteOnPage("000");
    await sees("#detail", "X played 000");
    for (const name of ["Open", "Save", "Help"]) {
      await choose(name);
      await page.waitForSelector("dialog[open]");
      await audit(page, name);
      await keys("Escape");
    }
  });
}

test("Help defines a forced sequence", async (t) => {
  const { keys, sees } = await visit(t);
  await keys("?");
  await sees(
    "dialog dd",
    "A forced sequence is a run of threats, each of which must be blocked, that ends in a fork",
  );
});

test("a dialog from a phone's menu returns the focus to the menu's button", async (t) => {
  const { page, choose, press } = await visit(t, PHONE);
  await choose("Help");
  await press("Close");
  assert.equal(await page.locator(".more:focus").count(), 1);
});

test("New game names its key only where the key starts one", async (t) => {
  const { page, press } = await visit(t);
  const button = page.getByRole("button", { name: "New game" });
  assert.equal(await button.getAttribute("title"), "New game (N)");
  await press("Puzzles");
  assert.equal(await button.getAttribute("title"), null);
});

test("Choose a file asks for one, from the keyboard too", async (t) => {
  const { page, press, sees } = await visit(t);
  await press("Open");
  const asked = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file…" }).press("Enter");
  const buffer = Buffer.from("000 111");
  await (
    await asked
  ).setFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await sees("#detail", "O played 111");
});
