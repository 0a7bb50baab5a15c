// The forced sequence that starts at, or runs through, the position shown.

import { fetchSequence } from "./api.js";
import { startsWith } from "./cells.js";
import { notifyError } from "./notice.js";

/** @import {Cell, Player} from "./cells.js" */
/** @import {Session} from "./session.js" */

/**
 * @typedef {object} Sequence
 * @property {Player} attacker
 * @property {Cell[]} moves Both sides', through the winning move.
 * @property {number} made How many of them are on the board already.
 */

const MOST_POSITIONS = 5000;

export class Sequences {
  #session;
  #onChange;
  /** @type {Map<string, Cell[] | "searching" | "unknown">} */
  #found = new Map();

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /**
   * One that is being followed keeps its numbers, so the earliest is preferred.
   * @returns {Sequence | "none" | "searching" | "unknown"}
   */
  get current() {
    const { game, played, position } = this.#session;
    if (position.result) return "none";
    for (let from = 0; from <= played.length; from += 1) {
      const { fen, mover: attacker } = game.positions[from];
      const moves = this.#found.get(fen);
      const since = played.slice(from);
      if (!Array.isArray(moves) || moves.length === 0) continue;
      if (startsWith(moves, since)) {
        return { attacker, moves, made: since.length };
      }
    }
    const here = this.#found.get(position.fen) ?? "searching";
    return Array.isArray(here) ? "none" : here;
  }

  update() {
    const { position, settings } = this.#session;
    const { fen, result } = position;
    if (!settings.analysis || result || this.#found.has(fen)) return;
    if (this.#found.size > MOST_POSITIONS) this.#found.clear();
    this.#found.set(fen, "searching");
    void fetchSequence(fen)
      .catch(notifyError)
      .then((answer) => {
        this.#found.set(fen, answer?.moves ?? "unknown");
        this.#onChange();
      });
  }

  /** Plays the next move, for either side. */
  step() {
    const sequence = this.current;
    if (typeof sequence === "string") return;
    const session = this.#session;
    const { fen } = session.position;
    session.set({ sequence: true, paused: true });
    const wanted = () => session.position.fen === fen;
    void session.play(sequence.moves[sequence.made], wanted);
  }
}
