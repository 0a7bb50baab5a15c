// The course for newcomers: lessons of a few steps, each solved by playing.

import { LESSONS } from "../course/lessons.js";
import { counted } from "../knowledge/words.js";
import {
  progress,
  refreshProgress,
  saveProgress,
} from "../storage/progress.js";
import { readProblem } from "./exercise.js";
import { Puzzles } from "./puzzles.js";
import { Trainer } from "./trainer.js";

/** @import {Catalogue, Host} from "./overlay.js" */

/** Every step of every lesson, in order. */
const STEPS = LESSONS.flatMap((lesson) =>
  lesson.steps.map((step, index) => {
    const number = index + 1;
    const id = `${lesson.id} ${number}`;
    return { ...step, ...readProblem(step.problem), lesson, number, id };
  }),
);

/** The steps that are yet to be solved. */
function openSteps() {
  const solved = new Set(progress.lessons);
  return STEPS.filter(
    ({ lesson, id }) => !solved.has(lesson.id) && !solved.has(id),
  );
}

/** @param {Host} host */
function firstGame(host) {
  const label = host.setup.levels ? "Play level 0" : "Play the engine";
  const run = async () => {
    await host.newGame();
    host.game.setPlayers({ X: null, O: 0 });
  };
  return { label, short: "Play", once: true, run };
}

/** @extends {Trainer<typeof STEPS[number]>} */
export class Course extends Trainer {
  mode = "Learn";
  tests = false;
  /** Whether this step was the last, or the last that was open, and is over. */
  #atEnd = false;

  /** @param {unknown} [index] Of the step. Without one, where the user left off. */
  constructor(index) {
    const { step } = refreshProgress();
    const left = STEPS.find(({ id }) => id === step) ?? openSteps()[0];
    super(STEPS[Number(index)] ?? left ?? STEPS[0]);
  }

  get memo() {
    return { kind: "course", index: STEPS.indexOf(this.problem) };
  }

  get following() {
    const next = STEPS[STEPS.indexOf(this.problem) + 1] ?? openSteps()[0];
    return next && { name: "step", open: () => this.load(next) };
  }

  /** @param {Host} host */
  controls(host) {
    const controls = super.controls(host);
    if (!this.#atEnd) return controls;
    const open = openSteps().length;
    const detail = `The end, but with ${counted(open, "step")} still to solve.`;
    if (open > 0) return { ...controls, detail };
    const play = { ...firstGame(host), id: "next", key: "N", primary: true };
    const tools = controls.tools.with(-1, play);
    return {
      ...controls,
      title: "The course is done",
      detail: `Now ${play.label.toLowerCase()}.`,
      tools,
    };
  }

  /** @param {Host} host */
  task(host) {
    const { lesson, number, task, moral } = this.problem;
    const unsolved =
      this.board?.givenAway && openSteps().includes(this.problem);
    const about = `${lesson.title}, ${number} of ${lesson.steps.length}${unsolved ? ": given away" : ""}`;
    if (!this.board?.finished) return { about, text: this.outcome ?? task };
    const puzzles = {
      label: "Solve puzzles",
      run: () => host.cover(new Puzzles()),
    };
    const onward =
      openSteps().length > 0 ? [firstGame(host), puzzles] : [puzzles];
    return { about, text: moral, offers: this.#atEnd ? onward : undefined };
  }

  /** @returns {Catalogue} */
  get catalogue() {
    const entries = LESSONS.map((lesson, index) => {
      const [all, open] = [STEPS, openSteps()].map((steps) =>
        steps.filter((step) => step.lesson === lesson),
      );
      const done = open.length === 0;
      return {
        id: lesson.id,
        label: `${index + 1}. ${lesson.title}`,
        status: done ? "done" : `${all.length - open.length} of ${all.length}`,
        done,
        pressed: lesson === this.problem.lesson,
        run: () => this.load(open[0] ?? all[0]),
      };
    });
    const notes = [
      "You play X, and solve each step on the board. It counts unless Solution or a second hint gave it away. Your game waits meanwhile.",
    ];
    return { name: "Lessons", title: "Learn to play", entries, notes };
  }

  load(step = this.problem) {
    return this.set(step, undefined, ({ finished, givenAway }) => {
      const { lessons } = refreshProgress();
      const counts = finished && !givenAway && openSteps().includes(step);
      saveProgress({ step: step.id });
      if (counts) saveProgress({ lessons: [...lessons, step.id] });
      const completes = counts && openSteps().length === 0;
      this.#atEnd = completes || (finished && step === STEPS.at(-1));
    });
  }
}
