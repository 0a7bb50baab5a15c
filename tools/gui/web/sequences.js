// The forced sequence that starts at, or runs through, the position shown.

import { fetchSequence } from "./api.js";
import { startsWith } from "./cells.js";
import { recovery, reportFailure } from "./recovery.js";

/** @import {Cell, Player} from "./cells.js" */
/** @import {Steps} from "./scene.js" */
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
  /** @type {Map<string, Cell[] | "unknown">} */
  #found = new Map();
  #searching = false;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    recovery.addEventListener("back", () => this.retry());
  }

  /** Searches again wherever a search failed. */
  retry() {
    for (const [fen, found] of this.#found) {
      if (found === "unknown") this.#found.delete(fen);
    }
    this.#onChange();
  }

  /**
   * The indexes of the positions at which a sequence through this one may have
   * begun, the earliest first: since then, one side has only made threats.
   */
  get #origins() {
    const { game, at } = this.#session;
    const origins = [at];
    for (const answer of [at, at - 1]) {
      for (let i = answer; i > 0; i -= 2) {
        if (game.positions[i].block.length === 0) break;
        origins.push(i - 1);
      }
    }
    return origins.sort((a, b) => a - b);
  }

  /** The next position to search. */
  get #wanted() {
    const { positions } = this.#session.game;
    const fens = this.#origins.map((index) => positions[index].fen);
    return fens.find((fen) => !this.#found.has(fen));
  }

  /**
   * One that is being followed keeps its numbers, so the earliest is preferred.
   * @returns {Sequence | "none" | "searching" | "unknown"}
   */
  get current() {
    const { game, played, position } = this.#session;
    if (position.result) return "none";
    for (const from of this.#origins) {
      const { fen, mover: attacker } = game.positions[from];
      const moves = this.#found.get(fen);
      const since = played.slice(from);
      if (!Array.isArray(moves) || moves.length === 0) continue;
      if (startsWith(moves, since)) {
        return { attacker, moves, made: since.length };
      }
    }
    if (this.#wanted) return "searching";
    return this.#found.get(position.fen) === "unknown" ? "unknown" : "none";
  }

  /** @returns {Steps | undefined} If they are to be numbered. */
  get steps() {
    const sequence = this.current;
    if (!this.#session.settings.sequence || typeof sequence === "string") {
      return undefined;
    }
    const { attacker: first, moves, made } = sequence;
    return { first, moves, made, forced: true };
  }

  update() {
    const { position, studying } = this.#session;
    const fen = this.#wanted;
    if (!studying || position.result || this.#searching || !fen) return;
    if (this.#found.size > MOST_POSITIONS) this.#found.clear();
    this.#searching = true;
    void fetchSequence(fen)
      .catch(reportFailure)
      .then((answer) => {
        this.#searching = false;
        this.#found.set(fen, answer?.moves ?? "unknown");
        this.#onChange();
      });
  }

  /** Plays the next move, for either side. */
  step() {
    const sequence = this.current;
    if (typeof sequence === "string") return;
    const session = this.#session;
    session.set({ sequence: true });
    void session.visit([...session.played, sequence.moves[sequence.made]]);
  }
}
