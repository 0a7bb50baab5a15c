// The move that decided a game, tried again as a puzzle.

import { changed } from "../changes.js";
import { Trainer } from "./trainer.js";

/** @import {Problem} from "../knowledge/api.js" */
/** @import {ExerciseMemo} from "./exercise.js" */

export class Retry extends Trainer {
  #run;

  /** @param {{problem: Problem & {task: string}, run?: ExerciseMemo}} memo */
  constructor({ problem, run }) {
    super();
    this.problem = problem;
    this.#run = run;
  }

  get memo() {
    const run = this.board?.memo ?? this.#run;
    return { kind: "retry", problem: this.problem, run };
  }

  task() {
    const text = this.outcome ?? this.problem.task;
    return { about: "Your game, tried again", text };
  }

  async load() {
    if (!this.board && (await this.set(this.problem, this.#run))) changed();
  }
}
