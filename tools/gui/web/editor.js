// Setting up a position.

import { PLAYERS } from "./cells.js";
import { byId, find, onClick, setEnabled, setText } from "./dom.js";
import { plainScene } from "./scene.js";
import { marksInWords } from "./words.js";

/** @import {Cell} from "./cells.js" */
/** @import {Session} from "./session.js" */
/** @import {Draft} from "./storage.js" */

export class Editor {
  #session;
  /** @type {Draft[]} */
  #past = [];
  /** @type {Draft[]} */
  #future = [];

  /**
   * @param {Session} session
   * @param {() => void} focusBoard The button pressed is about to be hidden.
   */
  constructor(session, focusBoard) {
    this.#session = session;
    onClick("edit", () => {
      const { marks, mover } = session.settings.draft ?? session.position;
      session.set({ draft: { marks, mover } });
      byId("editor").querySelector("input")?.focus({ preventScroll: true });
    });
    onClick("edit-undo", () => this.#travel(this.#past, this.#future));
    onClick("edit-redo", () => this.#travel(this.#future, this.#past));
    onClick("edit-clear", () => this.#change({ marks: {} }));
    onClick("edit-cancel", () => {
      session.set({ draft: null });
      focusBoard();
    });
    onClick("edit-done", () => session.finishDraft().then(focusBoard));
    for (const mover of PLAYERS) {
      onClick(`mover-${mover}`, () => this.#change({ mover }));
    }
    byId("brushes").addEventListener("change", () => session.set());
  }

  /** @param {Partial<Draft>} change */
  #change(change) {
    const { draft } = this.#session.settings;
    if (!draft) return;
    this.#past.push(draft);
    this.#future = [];
    this.#session.reviseDraft({ ...draft, ...change });
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #travel(from, to) {
    const [draft, next] = [this.#session.settings.draft, from.pop()];
    if (!draft || !next) return;
    to.push(draft);
    this.#session.reviseDraft(next);
  }

  /** Undefined for the eraser. */
  get #brush() {
    return PLAYERS.find(
      (player) => find(`brush-${player}`, HTMLInputElement).checked,
    );
  }

  get scene() {
    const { draft } = this.#session.settings;
    return draft ? plainScene(draft.marks, this.#brush) : undefined;
  }

  /**
   * Painting a mark over its like removes it.
   * @param {Cell} cell
   */
  paint(cell) {
    const marks = { ...this.#session.settings.draft?.marks };
    if (this.#brush && marks[cell] !== this.#brush) marks[cell] = this.#brush;
    else delete marks[cell];
    this.#change({ marks });
  }

  draw() {
    const { draft, puzzling } = this.#session.settings;
    document.body.classList.toggle("editing", draft !== null && !puzzling);
    if (!draft) {
      this.#past = [];
      this.#future = [];
      return;
    }
    find(`mover-${draft.mover}`, HTMLInputElement).checked = true;
    setText("edit-counts", marksInWords(draft));
    setEnabled("edit-undo", this.#past.length > 0);
    setEnabled("edit-redo", this.#future.length > 0);
  }
}
