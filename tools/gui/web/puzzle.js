// One puzzle being solved. The back end judges each move.

import { attemptMove, fetchGame } from "./api.js";
import { notify } from "./notice.js";
import { recordResult, saveProgress } from "./puzzle_book.js";
import { reportFailure } from "./recovery.js";
import { numberSteps, positionScene } from "./scene.js";

/** @import {Game} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Puzzle} from "./puzzle_book.js" */

// A reply that came at once would be hard to follow.
const REPLY_MILLISECONDS = 400;

export class PuzzleRun {
  /** @type {"trying" | "judging" | "wrong" | "solved" | "shown"} */
  state = "trying";
  /** How many moves of `game` are on the board. */
  at = 0;
  /** Why the last move was wrong. */
  fault = "";
  /** The first hint names the layer, and the second the cell. */
  hints = 0;
  unaided = true;
  #onChange;

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game Its start.
   * @param {() => void} onChange
   */
  constructor(puzzle, game, onChange) {
    this.puzzle = puzzle;
    /** The right moves so far, and then any line that is being shown. */
    this.game = game;
    /** How many those right moves are, with their replies. */
    this.made = 0;
    /** A solution from there. */
    this.rest = puzzle.line;
    this.#onChange = onChange;
  }

  get position() {
    return this.game.positions[this.at];
  }

  /** The player's moves to the end of the solution. */
  get left() {
    return (this.rest.length + 1) / 2;
  }

  get finished() {
    return this.state === "solved" || this.state === "shown";
  }

  get hasLine() {
    return this.finished || this.state === "wrong";
  }

  get scene() {
    const { game, at, made, state, position } = this;
    const scene = positionScene(
      position,
      game.moves[at - 1],
      state === "trying",
    );
    if (state === "trying" && this.hints > 1)
      scene.cells[this.rest[0]].hint = true;
    if (this.hasLine && state !== "solved" && at >= made) {
      const { mover: first } = game.positions[made];
      numberSteps(scene, {
        first,
        moves: game.moves.slice(made),
        made: at - made,
      });
    }
    return scene;
  }

  /**
   * @param {Cell[]} line After the right moves so far.
   * @param {number} shown How many of it go on the board.
   */
  async #follow(line, shown) {
    const moves = [...this.game.moves.slice(0, this.made), ...line];
    this.game = await fetchGame(this.puzzle.start, moves);
    this.at = this.made + shown;
  }

  #miss() {
    if (this.unaided) recordResult(this.puzzle, false);
    this.unaided = false;
  }

  /** @param {() => Promise<PuzzleRun["state"]>} work */
  async #advance(work) {
    this.state = "judging";
    this.state = await work().catch((error) => {
      reportFailure(error);
      return /** @type {const} */ ("trying");
    });
    if (this.state === "trying") this.at = this.made;
    if (this.finished) saveProgress({ current: "" });
    this.#onChange();
  }

  /** @param {Cell} cell */
  async play(cell) {
    const { state, position, puzzle } = this;
    if (state !== "trying" || position.marks[cell]) return;
    await this.#advance(async () => {
      await this.#follow([cell], 1);
      this.#onChange();
      const due = performance.now() + REPLY_MILLISECONDS;
      const attempt = await attemptMove(
        position.fen,
        cell,
        puzzle.theme,
        this.left,
      );
      if (attempt.right === null) {
        notify(
          "warning",
          `${cell} could not be judged in time, so it does not count.`,
        );
        return "trying";
      }
      if (!attempt.right) {
        this.#miss();
        this.fault = `${cell} ${attempt.fault}`;
        await this.#follow(attempt.line, 1);
        return "wrong";
      }
      if (attempt.line.length === 1) {
        if (this.unaided) recordResult(puzzle, true);
        return "solved";
      }
      await new Promise((wake) => setTimeout(wake, due - performance.now()));
      await this.#follow(attempt.line.slice(0, 2), 2);
      Object.assign(this, {
        made: this.at,
        rest: attempt.line.slice(2),
        hints: 0,
      });
      return "trying";
    });
  }

  retry() {
    if (this.state !== "wrong") return;
    this.state = "trying";
    this.at = this.made;
    this.#onChange();
  }

  hint() {
    this.#miss();
    this.hints += 1;
    this.#onChange();
  }

  async reveal() {
    if (this.state === "judging") return;
    this.#miss();
    await this.#advance(async () => {
      await this.#follow(this.rest, 1);
      return "shown";
    });
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (this.hasLine && this.game.positions[this.at + direction]) {
      this.at += direction;
    }
    this.#onChange();
  }
}
