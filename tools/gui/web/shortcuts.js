// Keys that work anywhere on the page: each presses one of its controls, and
// digits name a cell.

import { byId, setText } from "./dom.js";
import { dismissNotice, notify } from "./notice.js";

/** @import {Cell} from "./cells.js" */

const DIGITS_MILLISECONDS = 2000;

/** @type {Record<string, string[] | undefined>} The one that is shown counts. */
const CONTROLS = {
  u: ["undo", "edit-undo", "puzzle-retry"],
  r: ["redo", "edit-redo"],
  h: ["hint", "puzzle-hint"],
  a: ["show-analysis"],
  s: ["step"],
  p: ["pause"],
  n: ["new", "puzzle-next"],
  m: ["tour-done", "leave-line"],
  "?": ["help"],
  ",": ["back", "puzzle-back"],
  ".": ["forward", "puzzle-forward"],
  ArrowLeft: ["back", "puzzle-back"],
  ArrowRight: ["forward", "puzzle-forward"],
  Home: ["first"],
  End: ["latest"],
};

/** @param {KeyboardEvent} event */
function controlsFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  if (altKey) return undefined;
  if (!ctrlKey && !metaKey) return CONTROLS[plain];
  if (plain === "z") return shiftKey ? CONTROLS.r : CONTROLS.u;
  return plain === "y" ? CONTROLS.r : undefined;
}

/** @param {KeyboardEvent} event */
function isCharacter({ key, ctrlKey, metaKey, altKey }) {
  return /^\S$/.test(key) && !ctrlKey && !metaKey && !altKey;
}

/** @param {KeyboardEvent} event */
function pressControl(event) {
  const { key, target } = event;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (key === "Escape") dismissNotice();
  const chooses =
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && target.type === "radio");
  if (chooses && key.length > 1) return;
  // A menu keeps the focus after use, and would take a character as a choice.
  if (chooses && isCharacter(event)) event.preventDefault();
  const control = controlsFor(event)
    ?.map(byId)
    .find((each) => each.offsetParent !== null);
  if (!control) return;
  event.preventDefault();
  control.click();
}

/** @param {(cell: Cell) => void} focusCell */
function connectDigits(focusCell) {
  let digits = "";
  /** @type {number | undefined} */
  let timer;
  /** @param {string} typed */
  const show = (typed) => {
    digits = typed.length < 3 ? typed : "";
    setText("typed", typed && typed.padEnd(3, "_"));
    clearTimeout(timer);
    if (typed) timer = setTimeout(() => show(""), DIGITS_MILLISECONDS);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key } = event;
    if (key === "Shift" || document.querySelector("dialog[open]")) return;
    const isDigit = isCharacter(event) && /\d/.test(key);
    if (isDigit && key <= "3") {
      const typed = digits + key;
      show(typed);
      if (typed.length === 3) focusCell(typed);
    } else if (key === "Backspace") {
      show(digits.slice(0, -1));
    } else {
      // Half a name must not play whichever cell has the focus.
      const unfinished = digits !== "" && (key === "Enter" || key === " ");
      show("");
      if (!unfinished && !isDigit) return;
      notify("note", "A cell is three digits from 0 to 3: layer, row, column.");
    }
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("keydown", onKey, { capture: true });
}

/** @param {(cell: Cell) => void} focusCell Called when a name is typed. */
export function connectShortcuts(focusCell) {
  connectDigits(focusCell);
  document.addEventListener("keydown", pressControl);
}
