// The course for newcomers: lessons of a few steps, each solved by playing.

import { changed } from "../changes.js";
import { LESSONS } from "../course/lessons.js";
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
  lesson.steps.map((step, index) => ({ ...step, lesson, number: index + 1 })),
);

export class Course extends Trainer {
  mode = "Learn";
  tests = false;

  /** @param {{index?: unknown}} [memo] Without one, the first open lesson. */
  constructor({ index } = {}) {
    super();
    const { lessons } = refreshProgress();
    const open = STEPS.findIndex(({ lesson }) => !lessons.includes(lesson.id));
    const known = typeof index === "number" && index in STEPS;
    this.index = known ? index : Math.max(open, 0);
  }

  get memo() {
    return { kind: "course", index: this.index };
  }

  get following() {
    if (this.index === STEPS.length - 1) return undefined;
    return { name: "step", open: () => this.#begin(this.index + 1) };
  }

  /** @param {Host} host */
  task(host) {
    const { lesson, number, task, moral } = STEPS[this.index];
    const about = `${lesson.title}, ${number} of ${lesson.steps.length}`;
    if (!this.board?.finished) return { about, text: this.outcome ?? task };
    const onward = [
      { label: "Play a fair game", run: () => host.fairGame() },
      { label: "Solve puzzles", run: () => host.cover(new Puzzles()) },
    ];
    return { about, text: moral, offers: this.following ? undefined : onward };
  }

  /** @returns {Catalogue} */
  get catalogue() {
    const entries = LESSONS.map((lesson, index) => {
      const done = progress.lessons.includes(lesson.id);
      const first = STEPS.findIndex((step) => step.lesson === lesson);
      return {
        id: lesson.id,
        label: `${index + 1}. ${lesson.title}`,
        status: done ? "done" : `${lesson.steps.length} steps`,
        done,
        pressed: lesson === STEPS[this.index].lesson,
        run: () => this.#begin(first),
      };
    });
    const notes = [
      "You play X, and each step is solved by playing on the board. Your game waits meanwhile.",
    ];
    return { name: "Lessons", title: "Learn to play", entries, notes };
  }

  load() {
    if (!this.board) void this.#begin(this.index);
  }

  /** @param {number} index */
  async #begin(index) {
    const { problem, lesson, number } = STEPS[index];
    const onAdvance = () => {
      if (!this.board?.finished || number < lesson.steps.length) return;
      const lessons = new Set([...refreshProgress().lessons, lesson.id]);
      saveProgress({ lessons: [...lessons] });
    };
    if (!(await this.set(readProblem(problem), undefined, onAdvance))) return;
    this.index = index;
    changed();
  }
}
