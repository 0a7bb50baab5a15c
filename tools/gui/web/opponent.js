// The engine as a player, and as the giver of hints.

import { Thinker } from "./thinker.js";

/** @import {Score} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Session} from "./session.js" */
/** @import {Job} from "./thinker.js" */

export const TOP_LEVEL = 10;

// A move that came at once would be hard to follow.
const SHORTEST_TURN_MILLISECONDS = 300;

export class Opponent {
  #session;
  /** @type {{fen: string, cell?: Cell, score?: Score | null} | undefined} */
  #hint;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.thinker = new Thinker(onChange);
  }

  /** The hint for the position on the board; it has no cell until it comes. */
  get hint() {
    const current = this.#hint?.fen === this.#session.position.fen;
    return current ? this.#hint : undefined;
  }

  askHint() {
    this.#hint = { fen: this.#session.position.fen };
    this.thinker.retry();
  }

  /** Starts or stops the engine to suit the session. */
  update() {
    this.#hint = this.hint;
    this.thinker.pursue(this.#moveJob() ?? this.#hintJob());
  }

  /** @param {number} level */
  #question(level) {
    const { game, played: moves, settings } = this.#session;
    const task = /** @type {const} */ ("play");
    const { milliseconds } = settings;
    return { task, start: game.start, moves, level, milliseconds };
  }

  /** @returns {Job | undefined} */
  #moveJob() {
    const session = this.#session;
    if (!session.engineToMove) return undefined;
    const { fen, mover } = session.position;
    const due = performance.now() + SHORTEST_TURN_MILLISECONDS;
    const wanted = () => session.engineToMove && session.position.fen === fen;
    return {
      question: this.#question(session.settings.levels[mover] ?? TOP_LEVEL),
      onThought: async ({ done, best }) => {
        if (!done || !best) return;
        await new Promise((wake) => setTimeout(wake, due - performance.now()));
        await session.play(best, wanted);
      },
    };
  }

  /** @returns {Job | undefined} */
  #hintJob() {
    const { hint } = this;
    if (!hint || hint.cell) return undefined;
    return {
      question: this.#question(TOP_LEVEL),
      onThought: ({ done, best, score }) => {
        if (done && best) Object.assign(hint, { cell: best, score });
      },
    };
  }
}
