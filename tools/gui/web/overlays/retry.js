// The move that decided a game, tried again as a puzzle.

import { Trainer } from "./trainer.js";

/** @import {Problem} from "../knowledge/api.js" */
/** @import {ExerciseMemo} from "./exercise.js" */

/** @extends {Trainer<Problem & {task: string, about?: string}>} */
export class Retry extends Trainer {
  #run;

  /** @param {{problem: Retry["problem"], run?: ExerciseMemo}} memo */
  constructor({ problem, run }) {
    super(problem);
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

  load() {
    return this.set(this.problem, this.#run);
  }
}
