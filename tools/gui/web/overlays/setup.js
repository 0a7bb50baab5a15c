// A position that is being set up. It has a history of its own, and reaches the
// game as one change.

import { changed } from "../changes.js";
import { ask } from "../knowledge/api.js";
import { marksInWords } from "../knowledge/words.js";
import { PLAYERS } from "../moves/cells.js";
import { travelled } from "../moves/history.js";
import { plainStudy } from "../moves/tree.js";
import { isDraft, isKept, keep, keyOf } from "../storage/library.js";
import { travelsOf } from "../view/commands.js";

/** @import {Cell, Draft, Player} from "../moves/cells.js" */
/** @import {Controls} from "../view/commands.js" */
/** @import {Host, Overlay, Picker} from "./overlay.js" */

const MOST_STEPS = 200;

/** @param {unknown} list */
function draftsIn(list) {
  return Array.isArray(list) ? list.filter(isDraft) : [];
}

/** @implements {Overlay} */
export class SetUp {
  origin = this;
  /** @type {Player | undefined} Undefined for the eraser. */
  #brush = "X";
  /**
   * What this set-up has put in the library, and so may take out again.
   * @type {Draft[]}
   */
  #filed = [];

  /** @param {{draft: Draft, past?: unknown, future?: unknown}} memo */
  constructor({ draft: { marks, mover }, past, future }) {
    /** @type {Draft} */
    this.draft = { marks, mover };
    this.history = { past: draftsIn(past), future: draftsIn(future) };
  }

  get memo() {
    return { kind: "setup", draft: this.draft, ...this.history };
  }

  get aids() {
    return { placing: this.#brush };
  }

  /** @returns {Picker[]} */
  get pickers() {
    return [
      {
        id: "brush",
        legend: "Place",
        marks: [...PLAYERS, undefined],
        chosen: this.#brush,
        choose: (mark) => {
          this.#brush = mark;
          changed();
        },
      },
      {
        id: "mover",
        legend: "To move",
        marks: PLAYERS,
        chosen: this.draft.mover,
        choose: (mover) => this.#revise({ mover }),
      },
    ];
  }

  /**
   * The library has the latest state, so that no way of leaving loses it.
   * @param {Draft} draft
   */
  #show(draft) {
    const isNew = keyOf(draft) !== undefined && !isKept(draft);
    keep(draft, this.#filed);
    this.#filed = isNew ? [draft] : [];
    this.draft = draft;
    changed();
  }

  /** @param {Partial<Draft>} change */
  #revise(change) {
    const past = [...this.history.past, this.draft].slice(-MOST_STEPS);
    this.history = { past, future: [] };
    this.#show({ ...this.draft, ...change });
  }

  /**
   * Takes up a kept set-up. It and the one that it replaces both stay kept.
   * @param {Draft} draft
   */
  open(draft) {
    this.#filed = [];
    this.#revise(draft);
    this.#filed = [];
  }

  /** @param {"past" | "future"} side */
  travel(side) {
    const draft = this.history[side].at(-1);
    if (!draft) return;
    this.history = travelled(this.history, side, this.draft);
    this.#show(draft);
  }

  /**
   * Placing a mark on a cell that already has that mark removes it.
   * @param {Cell} cell
   */
  choose(cell) {
    const marks = { ...this.draft.marks };
    if (this.#brush && marks[cell] !== this.#brush) marks[cell] = this.#brush;
    else delete marks[cell];
    this.#revise({ marks });
  }

  /** The game that begins here, which takes the set-up's place in the library. */
  async #finish() {
    const replay = await ask("compose", this.draft);
    keep(plainStudy(replay), this.#filed);
    return { ...plainStudy(replay), warnings: replay.warnings };
  }

  /**
   * @param {Host} host
   * @returns {Controls}
   */
  controls(host) {
    // The pressed button is about to disappear, so the board takes the focus.
    const cancel = () => {
      host.cover(undefined);
      host.view.focusCell();
    };
    const done = async () => {
      await host.replaceGame("Set up", () => this.#finish());
      host.view.focusCell();
    };
    return {
      title: "Set up a position",
      detail: marksInWords(this.draft),
      sign: this.#brush,
      tools: [
        { label: "Clear", run: () => this.#revise({ marks: {} }) },
        { label: "Cancel", run: cancel },
        { label: "Done", primary: true, run: done },
      ],
      steps: travelsOf(this),
    };
  }
}
