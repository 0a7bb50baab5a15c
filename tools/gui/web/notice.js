// The one message that the page shows at a time.

import { byId, fill, html, onClick } from "./dom.js";

const BRIEF_MILLISECONDS = 4000;
const OFFER_MILLISECONDS = 8000;

/** @type {number | undefined} */
let timer;

export function dismissNotice() {
  clearTimeout(timer);
  byId("notice").hidden = true;
}

/**
 * @param {"note" | "warning" | "error"} kind A note leaves by itself.
 * @param {string} text
 * @param {{label: string, run: () => void}} [action]
 */
export function notify(kind, text, action) {
  dismissNotice();
  const button = action && html("button", { type: "button" }, action.label);
  button?.addEventListener("click", () => {
    dismissNotice();
    action?.run();
  });
  byId("notice").className = kind;
  byId("notice").hidden = false;
  fill(byId("notice-text"), text);
  fill(byId("notice-action"), button);
  const stay = action ? OFFER_MILLISECONDS : BRIEF_MILLISECONDS;
  if (kind === "note") timer = setTimeout(dismissNotice, stay);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

onClick("notice-close", dismissNotice);
