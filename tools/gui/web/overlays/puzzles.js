// The puzzles: which to offer next, and what each result does to the level.

import { reportFailure } from "../knowledge/recovery.js";
import { clamp } from "../moves/cells.js";
import {
  HARDEST,
  progress,
  refreshProgress,
  saveProgress,
} from "../storage/progress.js";
import { readProblem } from "./exercise.js";
import { Trainer } from "./trainer.js";

/** @import {Catalogue} from "./overlay.js" */

/**
 * Its group is its theme as it is offered: a fork is a sequence of two.
 * @typedef {ReturnType<typeof readProblem> & {group: string}} Puzzle
 */

const HEADING = "# Qubic puzzles, version 1";

/** @type {Record<string, {name: string, task: string}>} */
const GROUPS = {
  mixed: { name: "Mixed", task: "" },
  win: { name: "Win", task: "Complete a line of four." },
  block: {
    name: "Block",
    task: "Find the line that is about to be completed, and block it.",
  },
  fork: {
    name: "Fork",
    task: "Make a fork, which is two threats with one move, and then win.",
  },
  sequence: {
    name: "Forced sequence",
    task: "Keep making three in a line, so that each reply is forced, until you have a fork.",
  },
  quiet: {
    name: "Quiet win",
    task: "No forced sequence works here. Only one move wins.",
  },
  hold: {
    name: "Hold",
    task: "There is no threat yet, but only one move does not lose.",
  },
};

/** @type {Puzzle[]} */
let book = [];

async function fetchBook() {
  const text = await fetch("puzzles.txt").then(
    (response) => response.text(),
    () => "",
  );
  const [heading, ...lines] = text.split(/\r?\n/);
  if (heading !== HEADING) throw new Error("The puzzles could not be loaded.");
  return lines
    .filter((each) => each && !each.startsWith("#"))
    .map(readProblem)
    .map((each) => ({
      ...each,
      group: each.line.length === 3 ? "fork" : each.theme,
    }));
}

/** @param {string} group Any other name gives them all. */
function inGroup(group) {
  const some = book.filter((puzzle) => puzzle.group === group);
  return some.length > 0 ? some : book;
}

/**
 * One of those nearest the player's level: new ones first, then missed ones.
 * @param {Puzzle} [last]
 */
function nextPuzzle(last) {
  const { level, group, results } = refreshProgress();
  /** @param {Puzzle} puzzle */
  const cost = ({ start, difficulty }) =>
    Math.abs(difficulty - Math.round(level)) +
    (start in results ? HARDEST : 0) +
    (results[start] ? HARDEST : 0);
  const offered = inGroup(group).filter((puzzle) => puzzle !== last);
  const least = Math.min(...offered.map(cost));
  const nearest = offered.filter((puzzle) => cost(puzzle) === least);
  return nearest[Math.floor(Math.random() * nearest.length)];
}

/**
 * As in Elo's system, set so that about three in four are solved. Only the
 * first meeting with a puzzle moves the level.
 * @param {Puzzle} puzzle
 * @param {boolean} solved
 */
function recordResult({ start, difficulty }, solved) {
  const { level, results } = refreshProgress();
  const expected = 1 / (1 + Math.exp(difficulty - level - 1));
  const change = start in results ? 0 : Number(solved) - expected;
  saveProgress({
    level: clamp(level + change, 1, HARDEST),
    results: { ...results, [start]: results[start] || solved },
  });
}

/** @extends {Trainer<Puzzle | undefined>} */
export class Puzzles extends Trainer {
  mode = "Puzzles";
  memo = { kind: "puzzles" };

  get following() {
    return { name: "puzzle", open: () => this.#next() };
  }

  task() {
    if (!this.problem) return { about: "Puzzles", text: "" };
    const { name, task } = GROUPS[this.problem.group];
    const about = `${name}, difficulty ${this.problem.difficulty} of ${HARDEST}`;
    return { about, text: this.outcome ?? task };
  }

  /** @returns {Catalogue} */
  get catalogue() {
    const entries = Object.entries(GROUPS).map(([group, { name }]) => {
      const all = inGroup(group);
      const solved = all.filter(({ start }) => progress.results[start]);
      return {
        id: group,
        label: name,
        status: `${solved.length} of ${all.length}`,
        pressed: group === progress.group,
        run: () => this.#next({ group }),
      };
    });
    return {
      name: "Themes",
      title: "Puzzles",
      entries,
      notes: [
        "Every answer is proven, and any move that is as good counts. Your level rises with each puzzle that you solve unaided, and falls with the others.",
        "Difficulty is computed from the solution’s length and the moves that tempt. It has not been measured on people.",
      ],
      level: {
        value: Math.round(progress.level),
        choose: (level) => this.#next({ level }),
      },
    };
  }

  /**
   * Opens the puzzle that was left unsolved, or else a new one.
   * @returns {Promise<void>}
   */
  async load() {
    try {
      if (book.length === 0) book = await fetchBook();
    } catch (error) {
      return reportFailure(error, {
        label: "Try again",
        run: () => this.load(),
      });
    }
    const { current, run: stored, results } = refreshProgress();
    const unsolved = book.find(({ start }) => start === current);
    const puzzle = unsolved ?? nextPuzzle(this.problem);
    // Release 1.1 stored no run, but it did store a miss.
    const tried =
      unsolved && (stored ?? { unaided: results[current] !== false });
    await this.set(puzzle, tried, ({ run, memo, finished }, before) => {
      if (before.unaided && (finished || !run.unaided))
        recordResult(puzzle, run.unaided);
      if (finished) saveProgress({ current: "", run: undefined });
      else saveProgress({ current: puzzle.start, run: memo });
    });
  }

  /** @param {{group?: string, level?: number}} [choice] */
  #next(choice) {
    saveProgress({ ...choice, current: "", run: undefined });
    return this.load();
  }
}
