// Small parts that the whole page is made of. lit-html inserts text as text.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { perform } from "./commands.js";

/** @import {Command} from "./commands.js" */

/** "key", or the type of a pointer, which a click does not give in every browser. */
export let lastPressed = "key";
addEventListener("keydown", () => (lastPressed = "key"), true);
addEventListener("pointerdown", (by) => (lastPressed = by.pointerType), true);

/**
 * @param {Record<string, unknown>} flags
 * @returns {string} The names whose flags are truthy.
 */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * One of the drawings in index.html, centred on the origin.
 * @param {string} name
 * @param {string} [transform]
 */
export function glyph(name, transform) {
  return svg`<use href="#g-${name}" class="glyph ${name}" transform=${transform ?? nothing} />`;
}

/**
 * A glyph that sits in a line of text.
 * @param {string} name
 */
export function icon(name) {
  return html`<svg class="icon" viewBox="-12 -12 24 24" aria-hidden="true">
    ${glyph(name)}
  </svg>`;
}

/**
 * A disabled one is only marked so, since it would otherwise lose the focus.
 * @param {Command | undefined} command
 * @param {string} [look] Its classes. A square one shows only its icon.
 */
export function button(command, look = "") {
  if (!command) return nothing;
  const { label, short, key, id, disabled, primary, pressed, once } = command;
  const title = key ? `${command.title ?? label} (${key})` : command.title;
  return html`<button
    id=${id ?? nothing}
    class="${look} ${classes({ primary })}"
    title=${title ?? nothing}
    aria-label=${label}
    aria-disabled=${disabled ? "true" : nothing}
    aria-pressed=${pressed ?? nothing}
    data-short=${short ?? nothing}
    ?data-once=${once}
    @click=${() => perform(command)}
  >
    ${command.icon && icon(command.icon)}<span>${label}</span>
  </button>`;
}

/**
 * A choice by pointer gives the keys back to the page.
 * @param {string} id
 * @param {string} label
 * @param {string[][]} choices Each is a value and its text. A heading has no value.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function menu(id, label, choices, chosen, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onChange = ({ target }) => {
    if (lastPressed !== "key") target.blur();
    choose(target.value);
  };
  return html`<select id=${id} aria-label=${label} @change=${onChange}>
    ${choices.map(
      ([value, text]) =>
        html`<option
          value=${value}
          ?disabled=${!value}
          .selected=${value === chosen}
        >
          ${text}
        </option>`,
    )}
  </select>`;
}

/**
 * Where a pointer is, in the units of the drawing that is listening to it.
 * @param {MouseEvent} event
 */
export function pointIn({ currentTarget, clientX, clientY }) {
  const drawing = /** @type {SVGSVGElement} */ (currentTarget);
  const point = new DOMPoint(clientX, clientY);
  return point.matrixTransform(drawing.getScreenCTM()?.inverse());
}
