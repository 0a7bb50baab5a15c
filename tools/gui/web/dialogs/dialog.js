// The frame of a dialog. One is open at a time.

import { html } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";

/** @import {View} from "../view/view.js" */

/** This returns the focus, which merely not drawing the dialog would not. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
}

/**
 * @param {View} view
 * @param {string} title
 * @param {() => unknown} drawContents
 */
export function openDialog(view, title, drawContents) {
  /** @param {{target: HTMLDialogElement}} event */
  const onClose = ({ target }) =>
    target.open || view.set({ dialog: undefined });
  const close = { label: "Close", icon: "close", run: closeDialog };
  const dialog = () =>
    html`<dialog aria-labelledby="dialog-title" @close=${onClose}>
      <div class="row">
        <h2 id="dialog-title">${title}</h2>
        ${button(close, "square quiet")}
      </div>
      ${drawContents()}
    </dialog>`;
  const show = () => document.querySelector("dialog")?.showModal();
  // The menu closes, so the focus has to return to its button.
  if (view.menu) view.focusOn(".more");
  view.set({ dialog, menu: false }, show);
}
