// The engine as a player, and as the giver of hints.

import { think } from "../knowledge/api.js";
import { pause } from "../knowledge/queue.js";

/** @import {Score, ThinkRequest} from "../knowledge/api.js" */
/** @import {Job} from "../knowledge/queue.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Settings} from "../storage/session.js" */
/** @import {Game} from "./game.js" */

export const TOP_LEVEL = 10;
const SHORTEST_TURN_MILLISECONDS = 300;

/**
 * @param {ThinkRequest} request
 * @param {AbortSignal} signal
 */
async function chooseMove(request, signal) {
  for await (const { done, best, score } of think(request, signal)) {
    if (done && best) return { cell: best, score };
  }
  throw new Error("The engine named no move.");
}

export class Opponent {
  #game;
  #settings;
  /** @type {{fen: string, cell?: Cell, score?: Score | null} | undefined} */
  #hint;

  /**
   * @param {Game} game
   * @param {Settings} settings
   */
  constructor(game, settings) {
    this.#game = game;
    this.#settings = settings;
  }

  /** The hint for the game's position; it has no cell until it comes. */
  get hint() {
    if (this.#hint?.fen !== this.#game.position.fen) this.#hint = undefined;
    return this.#hint;
  }

  askHint() {
    this.#hint = { fen: this.#game.position.fen };
  }

  /** @returns {Job | undefined} */
  job() {
    const game = this.#game;
    const { levels, milliseconds } = this.#settings;
    const due = game.engineIsDue;
    const hint = due || this.hint?.cell ? undefined : this.hint;
    if (!due && !hint) return undefined;
    /** @type {ThinkRequest} */
    const request = {
      task: "play",
      start: game.replay.start,
      moves: game.played,
      level: (due ? levels[game.position.mover] : null) ?? TOP_LEVEL,
      milliseconds,
    };
    return {
      lane: "player",
      key: JSON.stringify([due, request]),
      async run(signal) {
        const turn = pause(hint ? 0 : SHORTEST_TURN_MILLISECONDS);
        const choice = await chooseMove(request, signal);
        await turn;
        if (hint) Object.assign(hint, choice);
        else await game.playAsEngine(choice.cell, signal);
      },
    };
  }
}
