// A line of moves, and how many of them are on the board. The game has one,
// and so has each overlay that can be stepped through.

import { changed } from "../changes.js";
import { clamp } from "./cells.js";

/** @import {Cell, Player} from "./cells.js" */

/**
 * @typedef {object} Position
 * @property {string} fen One-line notation.
 * @property {string} file The text of a board file.
 * @property {Record<Cell, Player | undefined>} marks
 * @property {Player} mover
 * @property {Player | "draw" | "both" | null} result Null until the game ends.
 * @property {Cell[]} line The winning line, if any.
 * @property {Cell[]} win
 * @property {Cell[]} block
 * @property {Cell[]} force The forks.
 */

/**
 * @typedef {object} Replay A line of moves, as the rules see it.
 * @property {string} start One-line notation, or "" for the empty board.
 * @property {Cell[]} moves
 * @property {Position[]} positions Before each move, and after the last.
 * @property {string} file The text of a game file.
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Steps A line whose moves can be numbered on the board.
 * @property {Player} first Who makes its first move.
 * @property {Cell[]} moves Both sides'.
 * @property {number} made How many of them are on the board already.
 * @property {boolean} [forced] Whether it is a forced sequence.
 */

export class Cursor {
  /** Stepping back ends here. */
  floor = 0;

  /**
   * @param {Replay} replay
   * @param {number} at
   */
  constructor(replay, at) {
    this.replay = replay;
    this.at = clamp(at, 0, replay.moves.length);
  }

  get position() {
    return this.replay.positions[this.at];
  }

  /** The moves that are on the board. */
  get played() {
    return this.replay.moves.slice(0, this.at);
  }

  get atEnd() {
    return this.at === this.replay.moves.length;
  }

  /**
   * @param {number} from How many moves come before the first step.
   * @returns {Steps}
   */
  stepsFrom(from) {
    const { positions, moves } = this.replay;
    const first = positions[from].mover;
    return { first, moves: moves.slice(from), made: this.at - from };
  }

  /** @param {(at: number) => number} where */
  go(where) {
    this.at = clamp(where(this.at), this.floor, this.replay.moves.length);
    changed();
  }
}
