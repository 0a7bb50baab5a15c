// Setting up a position.

import { PLAYERS } from "./cells.js";
import { byId, find, onClick, setText } from "./dom.js";
import { plainScene } from "./scene.js";

/** @import {Cell} from "./cells.js" */
/** @import {Session} from "./session.js" */

export class Editor {
  #session;

  /**
   * @param {Session} session
   * @param {() => void} focusBoard The button pressed is about to be hidden.
   */
  constructor(session, focusBoard) {
    this.#session = session;
    onClick("edit", () => {
      if (!session.settings.draft) session.beginDraft();
      byId("editor").querySelector("input")?.focus({ preventScroll: true });
    });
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

  /** @param {Partial<NonNullable<Session["settings"]["draft"]>>} change */
  #change(change) {
    const { draft } = this.#session.settings;
    if (draft) this.#session.set({ draft: { ...draft, ...change } });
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
    const { draft } = this.#session.settings;
    document.body.classList.toggle("editing", draft !== null);
    if (!draft) return;
    find(`mover-${draft.mover}`, HTMLInputElement).checked = true;
    const marks = Object.values(draft.marks);
    const counts = PLAYERS.map(
      (player) => `${marks.filter((mark) => mark === player).length} ${player}`,
    );
    setText("edit-counts", counts.join(", "));
  }
}
