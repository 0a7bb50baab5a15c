// Every game and set-up that has been on the board, in any tab. Each has a key
// of its own, made of its contents, so that tabs never overwrite one another.

import { CELLS } from "./cells.js";
import { fragmentOf, readFragment } from "./formats.js";

/** @import {Draft} from "./storage.js" */
/** @import {Study} from "./tree.js" */

/** @typedef {{key: string, saved: number, item: Study | Draft}} Entry */

const PREFIX = "qubic-kept-v2:";
const MOST_ENTRIES = 200;

/**
 * Undefined for an empty board, which is not worth keeping.
 * @param {Study | Draft} item
 */
export function keyOf(item) {
  const contents =
    "tree" in item
      ? fragmentOf({ ...item, line: 0, at: Infinity })
      : Object.keys(item.marks).length > 0 &&
        CELLS.map((cell) => item.marks[cell] ?? "-").join("") + item.mover;
  return contents ? PREFIX + contents : undefined;
}

/**
 * @param {string} key
 * @returns {Entry[]} None if it is damaged.
 */
function read(key) {
  try {
    const { saved, game, draft } = JSON.parse(localStorage[key]);
    const item = draft?.marks ? draft : readFragment(game);
    return item ? [{ key, saved: Number(saved), item }] : [];
  } catch {
    return [];
  }
}

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** The latest first. */
export function entries() {
  return keys()
    .flatMap(read)
    .sort((a, b) => b.saved - a.saved);
}

/**
 * @param {Study | Draft} item
 * @param {Study | Draft} [outgrown] Its earlier state, which need not be kept.
 * @param {number} [saved]
 * @returns {boolean} Whether it is kept.
 */
export function keep(item, outgrown, saved = Date.now()) {
  const key = keyOf(item);
  if (!key) return false;
  const value = "tree" in item ? { game: fragmentOf(item) } : { draft: item };
  try {
    localStorage.setItem(key, JSON.stringify({ saved, ...value }));
  } catch {
    return false; // Forbidden or full.
  }
  const old = outgrown && keyOf(outgrown);
  if (old && old !== key) localStorage.removeItem(old);
  if (keys().length > MOST_ENTRIES) {
    for (const entry of entries().slice(MOST_ENTRIES)) {
      localStorage.removeItem(entry.key);
    }
  }
  return true;
}
