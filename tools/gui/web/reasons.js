// Why the moves of the game are good or bad, and which one to ask about next.

import { explainMove } from "./api.js";
import { backEndIsGone, recovery } from "./recovery.js";

/** @import {Analysis} from "./analysis.js" */
/** @import {Explanation} from "./api.js" */
/** @import {Session} from "./session.js" */

/** @typedef {{number: number, milliseconds: number}} Request */

const GLANCE_MILLISECONDS = 300;
const SURVEY_MILLISECONDS = 900;
const STUDY_MILLISECONDS = 4500;
const LONGEST_MILLISECONDS = 30_000;
// The server finishes what it has begun, so a passing move gets only a glance.
const DWELL_MILLISECONDS = 400;
const MOST_MOVES = 5000;

export class Reasons {
  #session;
  #analysis;
  #onChange;
  /** @type {Map<string, {explanation?: Explanation, milliseconds: number}>} */
  #found = new Map();
  /** @type {{id: string, abort?: AbortController} | undefined} */
  #running;

  /**
   * @param {Session} session
   * @param {Analysis} analysis
   * @param {() => void} onChange
   */
  constructor(session, analysis, onChange) {
    this.#session = session;
    this.#analysis = analysis;
    this.#onChange = onChange;
    recovery.addEventListener("back", () => {
      for (const found of this.#found.values()) found.milliseconds = 0;
      onChange();
    });
  }

  get busy() {
    return this.#running !== undefined;
  }

  /** @param {number} number Of a move in the line being followed, from 1. */
  #key(number) {
    const { positions, moves } = this.#session.game;
    return `${positions[number - 1].fen} ${moves[number - 1]}`;
  }

  /** @param {number} number */
  of(number) {
    return this.#found.get(this.#key(number))?.explanation;
  }

  /** The moves that are proven to win more slowly, or lose sooner. */
  slips() {
    return this.#session.game.moves.flatMap((_, index) => {
      const reason = this.of(index + 1)?.reasons.find(
        ({ kind }) => kind === "slower_win" || kind === "shorter_loss",
      );
      return reason ? [{ number: index + 1, text: reason.text }] : [];
    });
  }

  /**
   * @param {number} subject
   * @returns {Request[]} In the order of their use. Values come first.
   */
  #requests(subject) {
    const { seekingValues, patience } = this.#analysis;
    const glance = { number: subject, milliseconds: GLANCE_MILLISECONDS };
    if (seekingValues) return [glance];
    const milliseconds = Math.min(
      STUDY_MILLISECONDS * patience,
      LONGEST_MILLISECONDS,
    );
    const survey = this.#session.game.moves.map((_, index) => ({
      number: index + 1,
      milliseconds: SURVEY_MILLISECONDS,
    }));
    return [glance, { number: subject, milliseconds }, ...survey.reverse()];
  }

  /** @param {Request} request */
  #needs({ number, milliseconds }) {
    if (number === 0) return false;
    const found = this.#found.get(this.#key(number));
    if (found?.explanation?.final) return false;
    return (found?.milliseconds ?? 0) < milliseconds;
  }

  /** @param {number} subject The move whose reasons are shown, or 0. */
  update(subject) {
    if (this.#found.size > MOST_MOVES) this.#found.clear();
    const request =
      this.#session.studying && !document.hidden
        ? this.#requests(subject).find((each) => this.#needs(each))
        : undefined;
    const id =
      request && `${this.#key(request.number)} ${request.milliseconds}`;
    if (id === this.#running?.id) return;
    if (this.#running && !this.#running.abort) return;
    this.#running?.abort?.abort();
    this.#running = undefined;
    if (request && id) void this.#ask(request, id);
  }

  /**
   * @param {Request} request
   * @param {string} id
   */
  async #ask({ number, milliseconds }, id) {
    const { positions, moves } = this.#session.game;
    const key = this.#key(number);
    const abort =
      milliseconds > GLANCE_MILLISECONDS ? new AbortController() : undefined;
    this.#running = { id, abort };
    if (milliseconds > SURVEY_MILLISECONDS) {
      await new Promise((wake) => setTimeout(wake, DWELL_MILLISECONDS));
    }
    const explanation = await explainMove(
      positions[number - 1].fen,
      moves[number - 1],
      milliseconds,
      abort?.signal,
    ).catch(() => {
      if (!abort?.signal.aborted) void backEndIsGone();
      return this.#found.get(key)?.explanation;
    });
    if (abort?.signal.aborted) return;
    this.#found.set(key, { explanation, milliseconds });
    this.#running = undefined;
    this.#onChange();
  }
}
