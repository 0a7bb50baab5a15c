// What the puzzles, the course and a retry share: one exercise at a time on the
// board, and the words and buttons for it.

import { changed } from "../changes.js";
import { reportFailure } from "../knowledge/recovery.js";
import { counted } from "../knowledge/words.js";
import { other } from "../moves/cells.js";
import { hintCommand, stepsOf } from "../view/commands.js";
import { Exercise } from "./exercise.js";
import { ShownLine } from "./line.js";

/** @import {Problem} from "../knowledge/api.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Command, Controls} from "../view/commands.js" */
/** @import {ExerciseMemo, Run} from "./exercise.js" */
/** @import {Host, Overlay} from "./overlay.js" */

/** @param {Exercise} exercise */
function goalInWords({ problem: { theme, line }, replay }) {
  const { mover } = replay.positions[0];
  /** @type {Record<string, string | undefined>} */
  const goals = {
    sequence: `win in ${(line.length + 1) / 2}`,
    block: `stop ${other(mover)}`,
    defend: `stop ${other(mover)}`,
    hold: "hold the draw",
    threat: "make a threat",
    strong: "take a strong cell",
  };
  return `${mover} to ${goals[theme] ?? "move and win"}`;
}

/**
 * @param {Exercise} exercise
 * @param {boolean} scored Whether it matters that it was solved unaided.
 * @returns {Pick<Controls, "title" | "detail" | "sign" | "mood">}
 */
function stateOf(exercise, scored) {
  const { replay, run, left } = exercise;
  const { state, made, rest, hints, unaided, bestPlay } = run;
  const more = replay.moves.length > made + 1;
  if (state === "wrong") {
    const detail = more ? "Press › to see why." : "";
    return { title: "Not that one", detail, sign: "alert", mood: state };
  }
  if (state === "solved") {
    const praise = `${replay.moves[0]} is right${unaided && scored ? ", at the first try" : ""}.`;
    const detail = more
      ? `${replay.moves[0]} is right. Press › for ${bestPlay ? "best play" : "one way to go on"}.`
      : praise;
    return { title: "Solved", detail, sign: "tick", mood: state };
  }
  const sign = replay.positions[0].mover;
  if (state === "shown") {
    return {
      title: "The solution",
      detail: more ? "Press › for the rest." : "",
      sign,
    };
  }
  let detail = "Choose a cell";
  if (made > 0) {
    const reply = `${replay.positions[made - 1].mover} answered ${replay.moves[made - 1]}`;
    detail = `Right. ${reply}: ${counted(left, "move")} to go.`;
  }
  if (hints > 0)
    detail = hints > 1 ? `Try ${rest[0]}.` : `Look in layer ${rest[0][0]}.`;
  if (state === "judging") detail = "Checking…";
  return { title: goalInWords(exercise), detail, sign };
}

/**
 * @template {Problem | undefined} P
 * @implements {Overlay}
 */
export class Trainer {
  origin = this;
  /** @type {Exercise | undefined} None until the first has come. */
  board;
  /** Whether it tests the player, who may then analyse, or only teaches. */
  tests = true;
  /** Counts the exercises asked for, so that only the last is opened. */
  #asked = 0;

  /** @param {P} [problem] The one on the board, or else the first to come. */
  constructor(problem) {
    this.problem = /** @type {P} */ (problem);
  }

  /** @returns {{name: string, open: () => unknown} | undefined} */
  get following() {
    return undefined;
  }

  get aids() {
    return this.board?.aids ?? {};
  }

  /** What takes the place of the task, once a move has been judged or shown. */
  get outcome() {
    if (!this.board?.hasLine) return undefined;
    const { state, rest, verdict, fork } = this.board.run;
    if (state === "solved" && fork)
      return `${fork} ${verdict} Step back to see the fork.`;
    return state === "shown" ? `${rest[0]} is right.` : verdict;
  }

  /**
   * @param {P & Problem} problem
   * @param {Partial<ExerciseMemo>} [memo]
   * @param {(exercise: Exercise, before: Run) => void} [note] Called once it is
   *     on the board, and whenever its run has changed there.
   */
  async set(problem, memo, note) {
    const asked = ++this.#asked;
    const exercise = await Exercise.open(problem, memo).catch(reportFailure);
    if (!exercise || asked !== this.#asked) return;
    this.problem = problem;
    this.board = exercise;
    exercise.onAdvance = (before) => {
      if (this.board === exercise) note?.(exercise, before);
      changed();
    };
    exercise.onAdvance(exercise.run);
  }

  /** @param {Cell} cell */
  choose(cell) {
    return this.board?.choose(cell);
  }

  job() {
    return this.board?.job();
  }

  /**
   * @param {Host} host
   * @returns {Command}
   */
  #nextCommand(host) {
    const primary = this.board?.finished;
    const common = { id: "next", key: "N", primary, once: true };
    if (!this.following) {
      return { ...common, label: "Done", run: () => host.cover(undefined) };
    }
    const { name, open } = this.following;
    const run = () => {
      host.view.set({ tab: "task" });
      return open();
    };
    const words = primary
      ? { label: `Next ${name}`, short: "Next" }
      : { label: "Skip" };
    return { ...common, ...words, title: `Next ${name}`, run };
  }

  /**
   * @param {Host} host
   * @returns {Controls}
   */
  controls(host) {
    const { board: exercise, tests } = this;
    const state = exercise?.run.state;
    const hint = hintCommand(
      state !== "trying" || (exercise?.run.hints ?? 0) > 1,
      () => exercise?.hint(),
    );
    const reveal = {
      label: "Solution",
      disabled: state !== "trying" && state !== "wrong",
      run: () => exercise?.reveal(),
    };
    const retry = {
      label: "Try again",
      key: "U",
      primary: true,
      run: () => exercise?.retry(),
    };
    const analyse =
      exercise?.finished && tests
        ? {
            label: "Analyse",
            title: "Try other moves here, with analysis",
            run: () => {
              host.view.set({ tab: "analysis" });
              host.cover(new ShownLine(exercise.replay, exercise.at, this));
            },
          }
        : undefined;
    const [, back, forward] = stepsOf(exercise?.hasLine ? exercise : undefined);
    return {
      ...(exercise
        ? stateOf(exercise, tests)
        : { title: "Loading…", detail: "" }),
      offer: state === "wrong" ? retry : analyse,
      tools: [hint, reveal, this.#nextCommand(host)],
      steps: [back, forward],
    };
  }
}
