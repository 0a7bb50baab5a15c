// Keys that work anywhere on the page: each runs one of the board's commands,
// and digits name a cell.

import { controlsOf, stepThroughSequence } from "../app/controls.js";
import { helpCommand } from "../dialogs/help.js";
import { dismissNotice, notify } from "../notice.js";
import { perform } from "../view/commands.js";
import { newGameCommand } from "./header.js";

/** @import {App} from "../app/app.js" */
/** @import {View} from "../view/view.js" */

const DIGITS_MILLISECONDS = 2000;

/** @type {number | undefined} */
let forgetDigits;

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (altKey) return "";
  if (!ctrlKey && !metaKey)
    return { ArrowLeft: ",", ArrowRight: "." }[name] ?? name;
  if (name === "Z") return shiftKey ? "R" : "U";
  return name === "Y" ? "R" : "";
}

/** @param {KeyboardEvent} event Typing in a menu chooses from it. */
function isForMenu({ target, ctrlKey, metaKey }) {
  return target instanceof HTMLSelectElement && !ctrlKey && !metaKey;
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function runCommand(app, event) {
  const { key, target } = event;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    dismissNotice();
    app.view.set({ menu: false });
  }
  const radio = target instanceof HTMLInputElement && target.type === "radio";
  if (isForMenu(event) || (radio && key.length > 1)) return;
  const { offer, tools, steps, unseen = [] } = controlsOf(app);
  const commands = [
    offer,
    ...tools,
    ...steps,
    ...unseen,
    stepThroughSequence(app),
    newGameCommand(app),
  ];
  const command =
    key === "?"
      ? helpCommand(app.view)
      : commands.find((each) => each?.key === nameOf(event));
  if (!command) return;
  event.preventDefault();
  if (!(command.once && event.repeat)) perform(command);
}

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
function typeDigit(view, event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (isForMenu(event) || document.querySelector("dialog[open]")) return;
  if (key === "Shift") return;
  const digits = view.typed.length < 3 ? view.typed : "";
  /** @param {string} typed */
  const show = (typed) => {
    clearTimeout(forgetDigits);
    if (typed) forgetDigits = setTimeout(() => show(""), DIGITS_MILLISECONDS);
    view.set({ typed });
  };
  const isDigit = /^\d$/.test(key) && !ctrlKey && !metaKey && !altKey;
  if (isDigit && key <= "3") {
    show(digits + key);
    if (view.typed.length === 3) view.focusCell(view.typed);
  } else if (key === "Backspace") {
    show(digits.slice(0, -1));
  } else {
    // Enter after only part of a cell's name must not play the focused cell.
    const unfinished = digits !== "" && (key === "Enter" || key === " ");
    if (view.typed) show("");
    if (!unfinished && !isDigit) return;
    notify("note", "A cell is three digits from 0 to 3: layer, row, column.");
  }
  event.preventDefault();
  event.stopPropagation();
}

/** @param {App} app */
export function listenToKeys(app) {
  addEventListener("keydown", (event) => typeDigit(app.view, event), {
    capture: true,
  });
  addEventListener("keydown", (event) => runCommand(app, event));
}
