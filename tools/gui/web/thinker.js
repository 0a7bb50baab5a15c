// One question to the engine at a time, and recovery when the engine fails.

import { think } from "./api.js";
import { messageOf, notify } from "./notice.js";
import { backEndIsGone, recovery } from "./recovery.js";

/** @import {Question, Thought} from "./api.js" */

/**
 * @typedef {object} Job
 * @property {Question} question
 * @property {(thought: Thought) => unknown} onThought
 */

export class Thinker {
  /** @type {{key: string, abort: AbortController} | undefined} */
  #running;
  #failures = 0;
  #onChange;

  /** @param {() => void} onChange Called on news, and to ask for the next job. */
  constructor(onChange) {
    this.#onChange = onChange;
    recovery.addEventListener("back", () => this.retry());
  }

  get busy() {
    return this.#running !== undefined;
  }

  /** One failure is retried unasked; a second in a row waits for the user. */
  get stalled() {
    return this.#failures > 1;
  }

  retry() {
    this.#failures = 0;
    this.#onChange();
  }

  /** @param {Job | undefined} job What should be running now. */
  pursue(job) {
    const key = JSON.stringify(job?.question);
    if (key === this.#running?.key) return;
    this.#running?.abort.abort();
    this.#running = undefined;
    if (!job || this.stalled) return;
    this.#running = { key, abort: new AbortController() };
    void this.#run(job, this.#running.abort.signal);
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  async #run({ question, onThought }, signal) {
    try {
      for await (const thought of think(question, signal)) {
        if (signal.aborted) return;
        if (thought.done) this.#failures = 0;
        await onThought(thought);
        this.#onChange();
      }
    } catch (error) {
      if (!signal.aborted) await this.#fail(messageOf(error));
    }
    if (signal.aborted) return;
    this.#running = undefined;
    this.#onChange();
  }

  /** @param {string} message */
  async #fail(message) {
    this.#failures += (await backEndIsGone()) ? 2 : 1;
    if (this.stalled) {
      notify("error", message, { label: "Try again", run: () => this.retry() });
    } else {
      notify("warning", `${message} It has been restarted.`);
    }
  }
}
