// The task of an exercise in words, and the list of puzzles or of lessons.

import { HARDEST } from "../storage/progress.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, icon, menu } from "../view/parts.js";

/** @import {Catalogue, Task} from "../overlays/overlay.js" */
/** @import {View} from "../view/view.js" */

const LEVELS = Array.from({ length: HARDEST }, (_, below) => [
  `${below + 1}`,
  `${below + 1}`,
]);

/** @param {Task} task */
export function drawTaskPanel({ about, text, offers }) {
  const buttons = offers?.map((offer) => button(offer, "small"));
  return html`<section id="task" class="card">
    <h2 id="task-about" class="small">${about}</h2>
    <p id="task-text" role="status">${text}</p>
    ${buttons && html`<div class="toolbar">${buttons}</div>`}
  </section>`;
}

/**
 * @param {View} view
 * @param {Catalogue} catalogue
 */
export function drawCatalogue(view, { name, title, entries, notes, level }) {
  /** @param {() => unknown} open */
  const choose = (open) => {
    view.set({ tab: "task" });
    return open();
  };
  const choices = entries.map(
    ({ id, label, status, done, pressed, run }) =>
      html`<button
        data-choice=${id}
        aria-pressed=${pressed}
        @click=${() => choose(run)}
      >
        <span>${label}</span
        ><small>${done ? icon("tick") : nothing}${status}</small>
      </button>`,
  );
  /** @param {string} value */
  const setLevel = (value) => choose(() => level?.choose(Number(value)));
  const levels =
    level &&
    menu("puzzle-level", "Your level", LEVELS, `${level.value}`, setLevel);
  return html`<section id="training" class="card">
    <div class="row">
      <h2>${title}</h2>
      ${levels && html`<label class="note">Your level ${levels}</label>`}
    </div>
    <div class="list choices" role="group" aria-label=${name}>${choices}</div>
    ${notes.map((note) => html`<p class="note">${note}</p>`)}
  </section>`;
}
