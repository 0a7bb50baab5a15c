// The engine as a player, and as the giver of hints.

import { ask } from "../knowledge/api.js";
import { pause } from "../knowledge/queue.js";

/** @import {Score, ThinkRequest} from "../knowledge/api.js" */
/** @import {Job} from "../knowledge/queue.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Game} from "./game.js" */

/** @typedef {{fen: string, cell?: Cell, score?: Score | null}} Hint */

export const TOP_LEVEL = 10;
const SHORTEST_TURN_MILLISECONDS = 300;

/**
 * The search for the engine's move, or else for a hint that has no cell yet.
 * @param {Game} game
 * @param {Hint | undefined} hint
 * @returns {Job | undefined}
 */
export function opponentJob(game, hint) {
  const { levels, milliseconds } = game.settings;
  const due = game.engineIsDue;
  if (!due && (!hint || hint.cell)) return undefined;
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
      const turn = pause(due ? SHORTEST_TURN_MILLISECONDS : 0);
      const { best: cell, score } = await ask("think", request, signal);
      if (!cell) throw new Error("The engine named no move.");
      await turn;
      if (due) await game.playAsEngine(cell, signal);
      else if (hint) Object.assign(hint, { cell, score });
    },
  };
}
