// The changes that a game has been through. Each step holds the whole game as
// Undo or Redo will restore it, so no step depends on another.

/** @import {Cell} from "./cells.js" */

/**
 * @typedef {object} Snapshot
 * @property {string} game As a link's fragment.
 * @property {Cell[] | null} front See Game.
 * @property {boolean} live See Game.
 */

/** @typedef {Snapshot & {change: string}} Step */
/** @typedef {{past: Step[], future: Step[]}} History The nearest steps last. */

export const MOVE = "the move";

// The history is stored with every change, so it has to stay small.
const MOST_STEPS = 500;
const MOST_CHARACTERS = 500_000;

/**
 * After a new change, which ends what could have been redone.
 * @param {History} history
 * @param {Step} step
 * @returns {History}
 */
export function recorded({ past }, step) {
  const steps = [...past, step].slice(-MOST_STEPS);
  let size = steps.reduce((sum, { game }) => sum + game.length, 0);
  while (size > MOST_CHARACTERS && steps.length > 1) {
    size -= steps.shift()?.game.length ?? 0;
  }
  return { past: steps, future: [] };
}

/**
 * After going to the nearest step on one side.
 * @template T
 * @param {{past: T[], future: T[]}} history
 * @param {keyof History} side
 * @param {T} left What is being left.
 */
export function travelled({ past, future }, side, left) {
  return side === "past"
    ? { past: past.slice(0, -1), future: [...future, left] }
    : { past: [...past, left], future: future.slice(0, -1) };
}

/**
 * The game as it was before the last run of moves was taken back, if one was.
 * @param {History} history
 * @returns {Step | undefined}
 */
export function beforeTakeBacks({ future }) {
  return future[future.findLastIndex(({ change }) => change !== MOVE) + 1];
}
