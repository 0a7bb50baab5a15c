// What the user is looking at. None of this is stored.

import { changed } from "../changes.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Position} from "../moves/cursor.js" */

export const CUBE_AT_REST = { yaw: -0.42, pitch: 0.32 };

export class View {
  /** @type {Cell | undefined} Its lines are lit. */
  pointed;
  /** @type {{cell: Cell, position: Position} | undefined} Touched once. */
  tapped;
  /** The cell that Tab leads to. */
  focused = "000";
  /** The digits of a cell's name, as they are typed. */
  typed = "";
  angles = CUBE_AT_REST;

  /** @type {Cell[] | undefined} Up to a move that was chosen from a list. */
  chosen;
  /** @type {(() => unknown) | undefined} It draws the dialog that is open. */
  dialog;
  /** Whether the user has dismissed the warning that nothing is stored. */
  warnedOfStorage = false;

  // A phone shows one panel, one picture of the board, and part of the header.
  /** @type {string | null} Null if the user has closed the panel. */
  tab = "";
  cube = false;
  menu = false;

  /**
   * @param {Partial<View>} change
   * @param {() => void} [then] Runs once the page shows it.
   */
  set(change, then) {
    Object.assign(this, change);
    changed(then);
  }

  /**
   * Gives the focus to a control, once the page has drawn it.
   * @param {string} selector
   */
  focusOn(selector) {
    changed(() => {
      /** @type {HTMLElement | null} */
      const control = document.querySelector(selector);
      control?.focus({ preventScroll: true });
    });
  }

  /** @param {Cell} cell */
  focusCell(cell = this.focused) {
    this.cube = false;
    this.focusOn(`[data-cell="${cell}"]`);
    changed(() => this.set({ pointed: cell }));
  }
}
