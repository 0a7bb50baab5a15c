// Why moves are good or bad, and which of them decided a game. Every verdict on
// a move that the page shows is read from here.

import { ask } from "./api.js";
import { Answers } from "./queue.js";

/** @import {Replay} from "../moves/cursor.js" */
/** @import {Explanation, Review} from "./api.js" */
/** @import {Job} from "./queue.js" */

const GLANCE_MILLISECONDS = 300;
const SURVEY_MILLISECONDS = 1500;
const STUDY_MILLISECONDS = 4500;
const REVIEW_MILLISECONDS = 4000;
const LONGEST_MILLISECONDS = 30_000;

/**
 * @param {Replay} replay
 * @param {number} number Of one of its moves, from 1.
 */
function moveKey({ positions, moves }, number) {
  return `${positions[number - 1].fen} ${moves[number - 1]}`;
}

/** @param {Replay} replay */
function gameKey({ start, moves }) {
  return `${start} ${moves}`;
}

/**
 * A later search may prove less, as when the machine is busy.
 * @param {Explanation} update
 * @param {Explanation} known
 */
function saysLess(update, known) {
  if (update.final) return false;
  if (known.judged && !update.judged) return true;
  if (known.fault && !update.fault) return true;
  return known.reasons.some(({ kind, line }) => {
    const again = update.reasons.find((reason) => reason.kind === kind);
    return (again?.line.length ?? 0) < line.length;
  });
}

export class Reasons {
  /** @type {Answers<{explanation: Explanation, milliseconds: number}>} */
  #explained = new Answers();
  /** @type {Answers<Review>} */
  #reviewed = new Answers();

  /**
   * @param {Replay} replay
   * @param {number} number
   */
  of(replay, number) {
    return this.#explained.get(moveKey(replay, number))?.explanation;
  }

  /**
   * The moves that are proven to be mistakes, or to lose time.
   * @param {Replay} replay
   */
  faults(replay) {
    return replay.moves.flatMap((_, index) => {
      const found = this.of(replay, index + 1);
      return found?.fault ? [{ number: index + 1, ...found }] : [];
    });
  }

  /**
   * How many of its moves are not yet known to be mistakes or not.
   * @param {Replay} replay
   */
  unjudged(replay) {
    const { moves } = replay;
    return moves.filter((_, index) => !this.of(replay, index + 1)?.judged)
      .length;
  }

  /**
   * Undefined until the game has been reviewed.
   * @param {Replay} replay
   */
  reviewOf(replay) {
    return this.#reviewed.get(gameKey(replay));
  }

  /**
   * Stores an explanation, but never takes a verdict or a line away.
   * @param {string} key
   * @param {Explanation} update
   * @param {number} milliseconds
   */
  #file(key, update, milliseconds) {
    const known = this.#explained.get(key)?.explanation;
    const stands = known && saysLess(update, known);
    this.#explained.set(key, {
      explanation: stands ? known : update,
      milliseconds,
    });
  }

  /**
   * @param {Replay} replay
   * @returns {Job}
   */
  reviewJob(replay) {
    const key = gameKey(replay);
    const { start, moves } = replay;
    const question = { start, moves, milliseconds: REVIEW_MILLISECONDS };
    return {
      lane: "teacher",
      key: `review ${key}`,
      run: async (signal) => {
        const review = await ask("review", question, signal);
        review.moves.forEach((explanation, index) => {
          if (this.of(replay, index + 1)?.judged) return;
          this.#file(moveKey(replay, index + 1), explanation, 0);
        });
        this.#reviewed.set(key, review);
      },
    };
  }

  /**
   * The next search: first a short one for every move, and then longer ones.
   * @param {Replay} replay
   * @param {number} explainedMove The move whose reasons are shown, or 0.
   * @param {number} patience A factor on the longer searches' time; 0 skips them.
   * @returns {Job | undefined}
   */
  job(replay, explainedMove, patience) {
    const read = explainedMove > 0 ? [explainedMove] : [];
    const all = replay.moves.map((_, index) => index + 1).reverse();
    /** @type {[numbers: number[], milliseconds: number][]} */
    const rounds = [
      [[...read, ...all], GLANCE_MILLISECONDS],
      [read, STUDY_MILLISECONDS * patience],
      [all, SURVEY_MILLISECONDS * patience],
    ];
    for (const [numbers, time] of rounds) {
      const milliseconds = Math.min(time, LONGEST_MILLISECONDS);
      for (const number of numbers) {
        const key = moveKey(replay, number);
        const found = this.#explained.get(key);
        if (found?.explanation.final) continue;
        if ((found?.milliseconds ?? 0) >= milliseconds) continue;
        const start = replay.positions[number - 1].fen;
        const moves = [replay.moves[number - 1]];
        const question = { start, moves, milliseconds, distance: true };
        return {
          lane: "teacher",
          key: `explain ${key} ${milliseconds}`,
          run: async (signal) => {
            const review = await ask("review", question, signal);
            this.#file(key, review.moves[0], milliseconds);
          },
        };
      }
    }
    return undefined;
  }
}
