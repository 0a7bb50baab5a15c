// The forced sequence that starts at, or runs through, the position shown.

import { startsWith } from "../moves/cells.js";
import { ask } from "./api.js";
import { Answers } from "./queue.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Cursor, Steps} from "../moves/cursor.js" */
/** @import {Job} from "./queue.js" */

/**
 * The indexes of the positions at which a sequence through this one may have
 * begun, the earliest first: since then, one side has only made threats.
 * @param {Cursor} board
 */
function originsOf({ replay, at }) {
  const origins = [at];
  for (const answer of [at, at - 1]) {
    for (let i = answer; i > 0; i -= 2) {
      if (replay.positions[i].block.length === 0) break;
      origins.push(i - 1);
    }
  }
  return origins.sort((a, b) => a - b);
}

export class Sequences {
  /** @type {Answers<Cell[] | null>} Null where the time ran out. */
  #found = new Answers();

  /**
   * The next position to search.
   * @param {Cursor} board
   */
  #wanted(board) {
    if (board.position.result) return undefined;
    return originsOf(board)
      .map((index) => board.replay.positions[index].fen)
      .find((fen) => !this.#found.has(fen));
  }

  /**
   * One that is being followed keeps its numbers, so the earliest is preferred.
   * @param {Cursor} board
   * @returns {Steps | "none" | "searching" | "unknown"}
   */
  at(board) {
    const { replay, played, position } = board;
    if (position.result) return "none";
    for (const from of originsOf(board)) {
      const { fen, mover: first } = replay.positions[from];
      const moves = this.#found.get(fen);
      const since = played.slice(from);
      if (moves?.length && startsWith(moves, since)) {
        return { first, moves, made: since.length, forced: true };
      }
    }
    if (this.#wanted(board)) return "searching";
    return this.#found.get(position.fen) === null ? "unknown" : "none";
  }

  /**
   * @param {Cursor} board
   * @returns {Job | undefined}
   */
  job(board) {
    const fen = this.#wanted(board);
    if (!fen) return undefined;
    return {
      lane: "teacher",
      key: `sequence ${fen}`,
      run: async (signal) => {
        const found = await ask("sequence", { start: fen, moves: [] }, signal);
        this.#found.set(fen, found.moves);
      },
    };
  }
}
