// The move that decided a game, tried again as a puzzle.

import { changed } from "../changes.js";
import { Trainer } from "./trainer.js";

/** @import {Problem} from "../knowledge/api.js" */
/** @import {ExerciseMemo} from "./exercise.js" */

export class Retry extends Trainer {
  #run;

  /** @param {{problem: Problem & {task: string, about?: string}, run?: ExerciseMemo}} memo */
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
    const { task, about = "Your game, tried again" } = this.problem;
    return { about, text: this.outcome ?? task };
  }

  async load() {
    if (!this.board && (await this.set(this.problem, this.#run))) changed();
  }
}
