// How far the player has come with the puzzles and the course. Puzzles are
// known by position and lessons by name, so progress outlives new ones.

import { clamp } from "../moves/cells.js";
import { askToPersist, ownKey, read, write } from "./areas.js";

/**
 * @typedef {object} Progress
 * @property {number} level On the scale of the puzzles' difficulties.
 * @property {string} group The one chosen, or "mixed".
 * @property {string} current The start of the puzzle that is yet to be solved.
 * @property {object} [run] What has been tried in that one.
 * @property {Record<string, boolean | undefined>} results By start: whether it
 *     was solved unaided.
 * @property {string[]} lessons The solved ones, or their steps, such as "forks 2".
 * @property {string} [step] The step that was last open.
 */

export const HARDEST = 10;
const KEY = ownKey("progress-v2");
// Release 1.1's has the same fields, but for `run` and the course's.
const RELEASE_1_1_KEY = "qubic-puzzles-v1";

/** @type {Progress} As this tab last read or changed it. */
export let progress = {
  level: 1,
  group: "mixed",
  current: "",
  results: {},
  lessons: [],
};
let isStored = true;

/** Takes in what other tabs have done. */
export function refreshProgress() {
  const stored =
    read("localStorage", KEY) ?? read("localStorage", RELEASE_1_1_KEY);
  if (!isStored || !Number.isFinite(stored?.level)) return progress;
  progress = {
    level: clamp(stored.level, 1, HARDEST),
    group: String(stored.group),
    current: String(stored.current),
    run: stored.run,
    results: { ...stored.results },
    lessons: Array.isArray(stored.lessons) ? stored.lessons : [],
    step: stored.step,
  };
  return progress;
}

/** @param {Partial<Progress>} change */
export function saveProgress(change) {
  progress = { ...refreshProgress(), ...change };
  isStored = write("localStorage", KEY, progress);
  if (change.results || change.lessons) askToPersist();
}
