// The rules and the engine, which the back end holds.

import { NO_ANSWER, send } from "../backend.js";

/** @import {Cell, Draft} from "../moves/cells.js" */
/** @import {Replay} from "../moves/cursor.js" */

/**
 * @typedef {object} Setup
 * @property {string} engine Its name.
 * @property {boolean} levels Whether it has skill levels.
 * @property {Cell[][]} lines The winning lines, each from end to end.
 */

/** @typedef {"win" | "draw" | "loss"} Value */

/**
 * @typedef {object} Score For the player to move.
 * @property {Value | null} value Null unless proven.
 * @property {number} estimate In hundredths.
 * @property {number | null} within The mover's moves to a proven end, at most.
 * @property {number} atLeast The same, from below. Exact if the two meet.
 */

/**
 * @typedef {object} ThinkRequest
 * @property {"play" | "estimate" | "solve"} task
 * @property {string} start
 * @property {Cell[]} moves
 * @property {number} milliseconds
 * @property {number} [level]
 * @property {boolean} [everyMove]
 * @property {boolean} [distance] With "solve": go on until lengths are exact.
 */

/**
 * @typedef {object} EngineReport What the engine has found so far.
 * @property {Score | null} score
 * @property {Record<Cell, Score>} moves
 * @property {Cell | null} best
 */

/** @typedef {{moves: Cell[], warnings: string[]}} JudgedLine */

/**
 * @typedef {object} Reason As in `qubic review --json`.
 * @property {string} kind
 * @property {string} text
 * @property {Cell[]} line From the position before the move. May be empty.
 * @property {string} label The title of the line, if that is worth showing.
 */

/**
 * @typedef {object} Explanation
 * @property {Reason[]} reasons
 * @property {boolean} mistake
 * @property {string} fault What a mistake or a loss of time did, or else empty.
 * @property {boolean} judged It is proven to be a mistake, or not to be one.
 * @property {boolean} final More time would add nothing.
 */

/**
 * @typedef {object} Problem A position in which a right move is to be found.
 * @property {string} start One-line notation.
 * @property {string} theme It says which moves are right.
 * @property {Cell[]} line One solution, with the replies.
 */

/**
 * @typedef {object} TurningPoint A move at which a game turned.
 * @property {number} number From 1.
 * @property {string} kind
 * @property {string} text It names no better move.
 * @property {Problem & {task: string} | null} retry
 */

/**
 * @typedef {object} Review
 * @property {Explanation[]} moves
 * @property {TurningPoint[]} turningPoints
 * @property {string} outset Since when it was lost, if no move lost it.
 * @property {boolean} lostFromStart
 */

/**
 * @typedef {object} Attempt A move in a problem.
 * @property {boolean | null} right Null if the time ran out.
 * @property {Cell[]} line From the move on: a solution, or the refutation.
 * @property {Cell[]} continuation From a move that solves it at once.
 * @property {boolean} bestPlay Whether that is proven to be best play.
 * @property {string} text Why it is right or wrong.
 */

/** @typedef {{start: string, moves: Cell[]}} Line */

/**
 * @typedef {object} Routes The question and the answer of each.
 * @property {[{}, Setup]} setup
 * @property {[Line, Replay]} game
 * @property {[ArrayBuffer, Replay & {sides: Cell[][], isLink: boolean}]} read
 *     With the side lines that are in parentheses. Its messages begin "file:".
 * @property {[{start: string, lines: Cell[][]}, JudgedLine[]]} lines
 * @property {[Draft, Replay]} compose A game that begins with these marks.
 * @property {[{}, {openings: Cell[][]}]} openings Those that are proven draws.
 * @property {[Line, {moves: Cell[] | null}]} sequence Null if the time ran out.
 * @property {[Line & {milliseconds: number, distance?: boolean}, Review]} review
 * @property {[Line & {theme: string, length: number}, Attempt]} attempt The
 *     length counts the player's moves to the end, with the last of the line.
 * @property {[ThinkRequest, EngineReport]} think
 */

/** The back end did not answer, as against refusing a request. */
export class Unreachable extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} question
 * @param {AbortSignal} [signal] Aborting stops the search.
 * @param {(report: EngineReport) => void} [onReport] While the engine thinks.
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, question, signal, onReport) {
  const body =
    question instanceof ArrayBuffer ? question : JSON.stringify(question);
  const answer = await send(route, body, signal, onReport).catch(() => {
    throw new Unreachable(NO_ANSWER);
  });
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} start
 * @param {Cell[]} moves
 */
export function fetchReplay(start, moves) {
  return ask("game", { start, moves });
}
