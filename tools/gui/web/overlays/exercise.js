// One problem being solved: a puzzle, a step of a lesson, or a move of the game
// tried again. The back end judges each move.

import { ask, fetchReplay } from "../knowledge/api.js";
import { pause } from "../knowledge/queue.js";
import { reportFailure } from "../knowledge/recovery.js";
import { Cursor } from "../moves/cursor.js";
import { notify } from "../notice.js";

/** @import {Problem} from "../knowledge/api.js" */
/** @import {Job} from "../knowledge/queue.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Replay} from "../moves/cursor.js" */
/** @import {Aids} from "./overlay.js" */

/**
 * @typedef {object} Run
 * @property {"trying" | "judging" | "wrong" | "solved" | "shown"} state
 * @property {number} made How many moves have been right, with their replies.
 * @property {Cell[]} rest A solution from there.
 * @property {number} hints The first names the layer, and the second the cell.
 * @property {boolean} unaided No hint has been taken, and no move was wrong.
 * @property {string} verdict Why the last move was right or wrong.
 * @property {string} [fork] What the solution's last move but one did.
 * @property {boolean} [bestPlay] Whether the line after the solution is that.
 */

/** @typedef {Run & {moves: Cell[]}} ExerciseMemo */

const REPLY_MILLISECONDS = 400;

/**
 * A line of the puzzles' file, as docs/formats.md describes it.
 * @param {string} text
 * @returns {Problem & {difficulty: number}}
 */
export function readProblem(text) {
  const [rows, mover, theme, difficulty, , solution] = text.split(" ");
  const start = `${rows} ${mover}`;
  const line = solution.split(".");
  return { start, theme, line, difficulty: Number(difficulty) };
}

/** Its line is the right moves so far, and then whatever is being shown. */
export class Exercise extends Cursor {
  /** @type {(before: Run) => void} Called when the run has changed. */
  onAdvance = () => {};
  /** Whether the solution, or a hint, has named a cell. */
  givenAway = false;

  /**
   * @param {Problem} problem
   * @param {Replay} replay
   * @param {Run} run
   */
  constructor(problem, replay, run) {
    super(replay, run.made + (run.state === "trying" ? 0 : 1));
    this.problem = problem;
    this.run = run;
  }

  /**
   * @param {Problem} problem
   * @param {Partial<ExerciseMemo> | undefined} memo
   */
  static async open(problem, memo) {
    const { moves, ...stored } = memo ?? {};
    const onBoard = Number(stored.made) + (stored.state === "trying" ? 0 : 1);
    const sound =
      Array.isArray(moves) && onBoard <= moves.length && stored.rest?.[0];
    /** @type {Run} */
    const run = {
      state: "trying",
      made: 0,
      rest: problem.line,
      hints: 0,
      unaided: stored.unaided ?? true,
      verdict: "",
      ...(sound && stored),
    };
    const replay = await fetchReplay(problem.start, sound ? moves : []);
    return new Exercise(problem, replay, run);
  }

  /** @returns {ExerciseMemo} */
  get memo() {
    return { ...this.run, moves: this.replay.moves };
  }

  /** The player's moves to the end of the solution. */
  get left() {
    return (this.run.rest.length + 1) / 2;
  }

  get finished() {
    return this.run.state === "solved" || this.run.state === "shown";
  }

  /** Whether there is a solution or a refutation to step through. */
  get hasLine() {
    return this.finished || this.run.state === "wrong";
  }

  /** @returns {Aids} */
  get aids() {
    const { state, made, hints, rest } = this.run;
    if (state === "trying") {
      return {
        placing: this.position.mover,
        hint: hints > 1 ? rest[0] : undefined,
      };
    }
    const numbered = this.hasLine && this.at >= made;
    return {
      steps: numbered ? this.stepsFrom(made) : undefined,
      markers: this.finished && this.problem.theme === "sequence",
    };
  }

  /** @param {Partial<Run>} change */
  #advance(change) {
    const before = this.run;
    this.run = { ...before, ...change };
    this.at = this.run.made + (this.run.state === "trying" ? 0 : 1);
    this.givenAway ||= this.run.hints > 1 || this.run.state === "shown";
    this.onAdvance(before);
  }

  /**
   * Does nothing if the run has moved on before the line comes.
   * @param {Cell[]} line After the right moves so far.
   * @param {Partial<Run>} change
   */
  async #follow(line, change) {
    const { state, made } = this.run;
    const moves = [...this.replay.moves.slice(0, made), ...line];
    const replay = await fetchReplay(this.problem.start, moves);
    if (this.run.state !== state || this.run.made !== made) return;
    this.replay = replay;
    this.#advance(change);
  }

  /** @param {Cell} cell */
  async choose(cell) {
    if (this.run.state !== "trying") return;
    await this.#follow([cell], { state: "judging" }).catch(reportFailure);
  }

  /** @returns {Job | undefined} */
  job() {
    const { state, made } = this.run;
    if (state !== "judging") return undefined;
    const { fen } = this.replay.positions[made];
    const cell = this.replay.moves[made];
    const { theme } = this.problem;
    const question = { start: fen, moves: [cell], theme, length: this.left };
    return {
      lane: "teacher",
      key: `attempt ${fen} ${cell}`,
      run: async (signal) => {
        const turn = pause(REPLY_MILLISECONDS);
        const attempt = await ask("attempt", question, signal);
        const { right, line, continuation, bestPlay, text: verdict } = attempt;
        if (right === null) {
          const text = `${cell} could not be judged in time, so it does not count.`;
          notify("warning", text);
          this.#advance({ state: "trying" });
        } else if (!right) {
          await this.#follow(line, { state: "wrong", unaided: false, verdict });
        } else if (line.length === 1) {
          const shown = continuation.length > 0 ? continuation : line;
          await this.#follow(shown, { state: "solved", verdict, bestPlay });
        } else {
          await turn;
          const onward = { made: made + 2, rest: line.slice(2), hints: 0 };
          const fork = line.length === 3 ? verdict : undefined;
          await this.#follow(line.slice(0, 2), {
            state: "trying",
            fork,
            ...onward,
          });
        }
      },
    };
  }

  retry() {
    if (this.run.state === "wrong") this.#advance({ state: "trying" });
  }

  hint() {
    this.#advance({ hints: this.run.hints + 1, unaided: false });
  }

  async reveal() {
    const change = /** @type {const} */ ({ state: "shown", unaided: false });
    await this.#follow(this.run.rest, change).catch(reportFailure);
  }
}
