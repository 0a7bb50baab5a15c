// Keys that work anywhere on the page. Each presses one of its controls.

import { byId } from "./dom.js";
import { dismissNotice } from "./notice.js";

/** @import {Cell} from "./cells.js" */

/** @type {Record<string, string | undefined>} */
const CONTROLS = {
  u: "undo",
  r: "redo",
  h: "hint",
  a: "show-analysis",
  s: "step",
  p: "pause",
  n: "new",
  "?": "help",
  ",": "back",
  ".": "forward",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "latest",
};

/** @param {KeyboardEvent} event */
function controlFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  if (altKey) return undefined;
  if (!ctrlKey && !metaKey) return CONTROLS[plain];
  if (plain === "z") return shiftKey ? "redo" : "undo";
  return plain === "y" ? "redo" : undefined;
}

/** @param {(cell: Cell) => void} focusCell Called when a name is typed. */
export function connectShortcuts(focusCell) {
  let digits = "";
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const taken =
      event.defaultPrevented ||
      document.querySelector("dialog[open]") ||
      target instanceof HTMLSelectElement ||
      (key.startsWith("Arrow") &&
        target instanceof HTMLInputElement &&
        target.type === "radio");
    if (taken || key === "Shift") return;
    if (key === "Escape") dismissNotice();

    const isDigit = /^[0-3]$/.test(key) && !ctrlKey && !metaKey && !altKey;
    digits = isDigit ? digits + key : "";
    if (digits.length === 3) {
      focusCell(digits);
      digits = "";
    }
    const id = controlFor(event);
    if (!id || byId(id).offsetParent === null) return;
    event.preventDefault();
    byId(id).click();
  });
}
