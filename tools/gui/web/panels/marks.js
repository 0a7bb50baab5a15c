// The choices while setting up: which mark to place, and who is to move.

import { html } from "../vendor/lit-html.js";
import { icon } from "../view/parts.js";

/** @import {Picker} from "../overlays/overlay.js" */

/** @param {Picker} picker */
function drawPicker({ id, legend, marks, chosen, choose }) {
  const radios = marks.map(
    (mark) =>
      html`<label>
        <input
          type="radio"
          name=${id}
          id="${id}-${mark ?? "none"}"
          aria-label=${mark ?? "Erase"}
          .checked=${mark === chosen}
          @change=${() => choose(mark)}
        />${mark ? icon(mark) : "Erase"}
      </label>`,
  );
  return html`<fieldset>
    <legend class="note">${legend}</legend>
    ${radios}
  </fieldset>`;
}

/** @param {Picker[]} pickers */
export function drawMarksPanel(pickers) {
  return html`<section id="editor" class="card" aria-label="Set up">
    <div class="row">${pickers.map(drawPicker)}</div>
    <p class="note">
      Choose a mark again to remove it. Your game stays as it is until Done.
    </p>
  </section>`;
}
