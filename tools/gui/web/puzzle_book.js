// The puzzles, the player's progress, and which to offer next. docs/formats.md
// describes the file and what is stored.

import { clamp } from "./cells.js";

/** @import {Cell} from "./cells.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} start One-line notation.
 * @property {string} theme As the back end knows it.
 * @property {string} group As it is offered: a fork is a sequence of two.
 * @property {number} difficulty
 * @property {Cell[]} line One solution.
 */

/**
 * @typedef {object} Progress
 * @property {number} level On the scale of the difficulties.
 * @property {string} group The one chosen, or "mixed".
 * @property {string} current The start of the puzzle that is yet to be solved.
 * @property {Record<string, boolean | undefined>} results By start: whether it
 *     was solved unaided.
 */

export const HARDEST = 10;
const HEADING = "# Qubic puzzles, version 1";
const KEY = "qubic-puzzles-v1";

/** @returns {Promise<Puzzle[]>} */
export async function fetchPuzzles() {
  const text = await fetch("puzzles.txt").then(
    (response) => response.text(),
    () => "",
  );
  const [heading, ...lines] = text.split(/\r?\n/);
  if (heading !== HEADING) throw new Error("The puzzles could not be loaded.");
  return lines
    .filter((each) => each && !each.startsWith("#"))
    .map((each) => {
      const [rows, mover, theme, difficulty, , solution] = each.split(" ");
      const line = solution.split(".");
      const group = line.length === 3 ? "fork" : theme;
      const start = `${rows} ${mover}`;
      return { start, theme, group, difficulty: Number(difficulty), line };
    });
}

/** @type {Progress} */
let known = { level: 1, group: "mixed", current: "", results: {} };
let storable = true;

/** As this tab last read or changed it. */
export function progress() {
  return known;
}

/** Takes in what other tabs have done. */
export function refreshProgress() {
  try {
    const { level, group, current, results } = JSON.parse(
      localStorage.getItem(KEY) ?? "",
    );
    if (!storable || !Number.isFinite(level)) return known;
    known = {
      level: clamp(level, 1, HARDEST),
      group: String(group),
      current: String(current),
      results: { ...results },
    };
  } catch {
    // Absent, forbidden or damaged: what is in memory stands.
  }
  return known;
}

/** @param {Partial<Progress>} change */
export function saveProgress(change) {
  known = { ...refreshProgress(), ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(known));
  } catch {
    storable = false;
  }
}

/**
 * As in Elo's system, set so that about three in four are solved. Only the
 * first meeting with a puzzle moves the level.
 * @param {Puzzle} puzzle
 * @param {boolean} solved
 */
export function recordResult({ start, difficulty }, solved) {
  const { level, results } = refreshProgress();
  const expected = 1 / (1 + Math.exp(difficulty - level - 1));
  const change = start in results ? 0 : Number(solved) - expected;
  saveProgress({
    level: clamp(level + change, 1, HARDEST),
    results: { ...results, [start]: results[start] || solved },
  });
}

/**
 * @param {Puzzle[]} puzzles
 * @param {string} group
 */
export function inGroup(puzzles, group) {
  const some = puzzles.filter((puzzle) => puzzle.group === group);
  return some.length > 0 ? some : puzzles;
}

/**
 * One of those nearest the player's level: new ones first, then missed ones.
 * @param {Puzzle[]} puzzles
 * @param {Puzzle} [last]
 */
export function nextPuzzle(puzzles, last) {
  const { level, group, results } = refreshProgress();
  /** @param {Puzzle} puzzle */
  const cost = ({ start, difficulty }) =>
    Math.abs(difficulty - Math.round(level)) +
    (start in results ? HARDEST : 0) +
    (results[start] ? HARDEST : 0);
  const offered = inGroup(puzzles, group).filter((puzzle) => puzzle !== last);
  const least = Math.min(...offered.map(cost));
  const nearest = offered.filter((puzzle) => cost(puzzle) === least);
  return nearest[Math.floor(Math.random() * nearest.length)];
}
