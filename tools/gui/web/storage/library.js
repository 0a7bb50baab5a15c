// Every game and set-up that has been on the board, in any tab. Each has a key
// made of its contents, so that tabs never overwrite one another.

import { CELLS, PLAYERS } from "../moves/cells.js";
import { contentsOf, fragmentOf, readFragment } from "../moves/formats.js";
import {
  askToPersist,
  ownKey,
  read,
  remove,
  sharedKeys,
  write,
} from "./areas.js";

/** @import {Draft} from "../moves/cells.js" */
/** @import {Study} from "../moves/tree.js" */

/** @typedef {Study | Draft} Item */
/** @typedef {{key: string, saved: number, item: Item}} Entry */

const PREFIX = ownKey("kept-v2:");
// The same format. These are read where they lie, and never changed.
const RELEASE_1_1_PREFIX = "qubic-kept-v2:";
const MOST_ENTRIES = 200;

/**
 * @param {any} value
 * @returns {value is Draft}
 */
export function isDraft(value) {
  return PLAYERS.includes(value?.mover) && value.marks instanceof Object;
}

/**
 * Undefined for an empty board, which is not worth keeping.
 * @param {Item} item
 */
export function keyOf(item) {
  const contents =
    "tree" in item
      ? contentsOf(item)
      : Object.keys(item.marks).length > 0 &&
        CELLS.map((cell) => item.marks[cell] ?? "-").join("") + item.mover;
  return contents ? PREFIX + contents : undefined;
}

/**
 * The latest first, without the damaged ones.
 * @param {string[]} keys
 * @returns {Entry[]}
 */
function entriesAt(keys) {
  return keys
    .flatMap((key) => {
      const { saved, game, draft } = read("localStorage", key) ?? {};
      const item = isDraft(draft) ? draft : readFragment(String(game));
      return item ? [{ key, saved: Number(saved) || 0, item }] : [];
    })
    .sort((a, b) => b.saved - a.saved);
}

export function entries() {
  const own = new Set(sharedKeys(PREFIX));
  const old = sharedKeys(RELEASE_1_1_PREFIX).filter(
    (key) => !own.has(PREFIX + key.slice(RELEASE_1_1_PREFIX.length)),
  );
  return entriesAt([...own, ...old]);
}

/** @param {Item} item */
export function isKept(item) {
  return read("localStorage", keyOf(item) ?? "") !== undefined;
}

/**
 * @param {Item} item
 * @param {Item[]} [outgrown] Its earlier states, which it takes the place of.
 * @param {number} [saved]
 */
export function keep(item, outgrown = [], saved = Date.now()) {
  const key = keyOf(item);
  const value = "tree" in item ? { game: fragmentOf(item) } : { draft: item };
  if (!key || !write("localStorage", key, { saved, ...value })) return;
  askToPersist();
  for (const old of outgrown.map(keyOf)) {
    if (old && old !== key) remove("localStorage", old);
  }
  const keys = sharedKeys(PREFIX);
  if (keys.length <= MOST_ENTRIES) return;
  for (const entry of entriesAt(keys).slice(MOST_ENTRIES)) {
    remove("localStorage", entry.key);
  }
}
