// The reading of links, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readFragment } from "../web/moves/formats.js";

const LINK = "#moves=000.111&v=2&lines=1-222";

test("a link that is cut off in or after a field's name says so", () => {
  assert.deepEqual(readFragment(LINK).warnings, []);
  for (const end of [
    "#mo",
    "#moves",
    "#moves=",
    "&v",
    "&v=",
    "&v=2",
    "&li",
    "&lines=",
  ]) {
    const cut = LINK.slice(0, LINK.indexOf(end) + end.length);
    assert.match(readFragment(cut).warnings.join(), /cut off/, cut);
  }
  assert.equal(readFragment("#main"), undefined);
});

test("a link's fields that are unknown or repeated get a warning", () => {
  for (const [link, warning] of [
    ["#move=111", /“move” is unknown/],
    ["#moves=111&strat=x", /“strat” is unknown/],
    ["#moves=111&moves=222", /“moves” is unknown or repeated/],
    ["#at=2", /no moves and no position/],
    ["#moves=&at=2", /no moves and no position/],
    ["#moves=.", /no moves and no position/],
  ]) {
    assert.match(readFragment(link).warnings.join(), warning);
  }
});
