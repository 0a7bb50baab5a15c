// What the buttons and the keys do, and the commands that several modes share.

import { PLAYERS } from "../moves/cells.js";

/** @import {Cursor, Position} from "../moves/cursor.js" */

/**
 * @typedef {object} Command What a button or a key does.
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [disabled]
 * @property {string} [short] It is shown in place of the label where room is scarce.
 * @property {string} [icon]
 * @property {string} [title]
 * @property {string} [key] It runs the command, and the title names it.
 * @property {string} [id]
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {boolean} [once] A double click does it only once.
 * @property {boolean} [queues] It runs even when disabled, as a change that is
 *     still on its way may give it a use.
 */

/**
 * Within one mode the buttons keep their number and their places.
 * @typedef {object} Controls
 * @property {string} title
 * @property {string} detail
 * @property {string} [sign] The icon beside the title.
 * @property {string} [mood] A class for the two.
 * @property {Command} [offer] The button beside them.
 * @property {Command[]} tools The buttons under the board.
 * @property {Command[]} steps The arrows beside those.
 * @property {(Command | undefined)[]} [unseen] Those that only a key runs.
 */

/** @param {Command | undefined} command */
export function perform(command) {
  if (command && (!command.disabled || command.queues)) void command.run();
}

/** @param {Position} position */
export function signOf({ result, mover }) {
  return PLAYERS.find((player) => player === (result ?? mover));
}

/** @param {Cursor | undefined} board None if there is nothing to step through. */
export function stepsOf(board) {
  const atStart = !board || board.at === board.floor;
  const atEnd = !board || board.atEnd;
  /** @type {(id: string, label: string, key: string, by: number) => Command} */
  const step = (id, label, key, by) => ({
    id,
    label,
    icon: id,
    key,
    disabled: by < 0 ? atStart : atEnd,
    queues: true,
    run: () => board?.go((at) => at + by),
  });
  return [
    step("first", "Start", "Home", -Infinity),
    step("back", "Previous move", ",", -1),
    step("forward", "Next move", ".", 1),
    step("latest", "Last move", "End", Infinity),
  ];
}

/**
 * @param {{history: Record<"past" | "future", object[]>, travel: (side: "past" | "future") => unknown}} owner
 * @returns {Command[]} Undo and Redo.
 */
export function travelsOf(owner) {
  const ways = /** @type {const} */ ([
    ["past", "Undo", "U"],
    ["future", "Redo", "R"],
  ]);
  return ways.map(([side, label, key]) => {
    const step = owner.history[side].at(-1);
    const what = step && "change" in step ? ` ${step.change}` : "";
    return {
      id: label.toLowerCase(),
      label,
      icon: label.toLowerCase(),
      title: label + what,
      key,
      disabled: !step,
      queues: true,
      run: () => owner.travel(side),
    };
  });
}

/** @type {(disabled: boolean, run: () => unknown) => Command} */
export const hintCommand = (disabled, run) => ({
  id: "hint",
  label: "Hint",
  icon: "bulb",
  key: "H",
  once: true,
  disabled,
  run,
});
