// The rules and the engine, which the back end holds.

import { NO_ANSWER, send } from "./backend.js";

/** @import {Cell, Player} from "./cells.js" */

/**
 * @typedef {object} Setup
 * @property {string} engine Its name.
 * @property {boolean} levels Whether it has skill levels.
 * @property {Cell[][]} lines The winning lines, each from end to end.
 */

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
 * @property {Cell[]} force
 */

/**
 * @typedef {object} Game
 * @property {string} start One-line notation, or "" for the empty board.
 * @property {Cell[]} moves
 * @property {Position[]} positions Before each move, and after the last.
 * @property {string} file The text of a game file.
 * @property {string[]} warnings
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
 * @typedef {object} Question
 * @property {"play" | "estimate" | "solve"} task
 * @property {string} start
 * @property {Cell[]} moves
 * @property {number} milliseconds
 * @property {number} [level]
 * @property {boolean} [everyMove]
 * @property {boolean} [distance] With "solve": go on until lengths are exact.
 */

/**
 * @typedef {object} Thought What the engine has found so far.
 * @property {Score | null} score
 * @property {Record<Cell, Score>} moves
 * @property {Cell | null} best
 * @property {boolean} done
 */

/**
 * @typedef {object} Reason As in `qubic review --json`.
 * @property {string} kind
 * @property {string} text A clause about the move.
 * @property {Cell[]} line From the position before the move. May be empty.
 */

/**
 * @typedef {object} Explanation
 * @property {Reason[]} reasons
 * @property {boolean} mistake
 * @property {boolean} lostTime It wins later, or loses sooner, than it had to.
 * @property {boolean} final More time would add nothing.
 */

/**
 * @typedef {object} Attempt A move in a puzzle.
 * @property {boolean | null} right Null if the time ran out.
 * @property {Cell[]} line From the move on: a solution, or the refutation.
 * @property {string} fault A clause about a wrong move.
 */

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
async function call(path, request) {
  const response = await send(path, request).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  return call(path, { ...request, signal });
}

/** @returns {Promise<Setup>} */
export async function fetchSetup() {
  return (await call("setup")).json();
}

/**
 * @param {string} start
 * @param {Cell[]} moves
 * @returns {Promise<Game>}
 */
export async function fetchGame(start, moves) {
  return (await post("game", { start, moves })).json();
}

/**
 * A game that begins with these marks.
 * @param {Pick<Position, "marks" | "mover">} position
 * @returns {Promise<Game>}
 */
export async function composeGame({ marks, mover }) {
  return (await post("compose", { marks, mover })).json();
}

/**
 * @param {string} name For messages.
 * @param {ArrayBuffer} bytes The back end knows the encodings.
 * @returns {Promise<Game>}
 */
export async function readGame(name, bytes) {
  const body = new Blob([bytes], { type: "application/octet-stream" });
  const path = `read?name=${encodeURIComponent(name)}`;
  return (await call(path, { method: "POST", body })).json();
}

/**
 * @param {string} start
 * @returns {Promise<{moves: Cell[] | null}>} Null if the search ran out of time.
 */
export async function fetchSequence(start) {
  return (await post("sequence", { start, moves: [] })).json();
}

/**
 * @param {string} start
 * @param {Cell} move
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<Explanation>}
 */
export async function explainMove(start, move, milliseconds, signal) {
  const request = { start, moves: [move], milliseconds };
  return (await post("explain", request, signal)).json();
}

/**
 * @param {string} start
 * @param {Cell} move
 * @param {string} theme
 * @param {number} length The player's moves to the end, with this one.
 * @returns {Promise<Attempt>}
 */
export async function attemptMove(start, move, theme, length) {
  const request = { start, moves: [move], theme, length };
  return (await post("attempt", request)).json();
}

/**
 * The engine's thoughts as they come. Aborting stops the engine.
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Thought>}
 */
export async function* think(question, signal) {
  const { body } = await post("think", question, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new Error(NO_ANSWER);
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const thought = JSON.parse(line);
      if (thought.error) throw new Error(thought.error);
      yield thought;
      if (thought.done) return;
    }
  }
}
