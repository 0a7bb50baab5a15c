// The first tap of a double tap may put another control under the finger. The
// second was not meant for that one, nor for a button that acts only once.

import { lastPressed } from "../view/parts.js";

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 24;

export function guardDoubleTaps() {
  /** @type {{click: MouseEvent, name: string | null | undefined} | undefined} */
  let first;

  /**
   * Not every browser counts the taps of a finger.
   * @param {MouseEvent} click
   * @param {MouseEvent} before
   */
  const repeats = ({ detail, timeStamp, x, y }, before) =>
    detail > 1 ||
    (lastPressed === "touch" &&
      timeStamp - before.timeStamp < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(x - before.x, y - before.y) < DOUBLE_TAP_PIXELS);

  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const button = /** @type {Element} */ (click.target).closest("button");
    const name = button?.id || button?.getAttribute("aria-label");
    const same = name === first?.name && !button?.hasAttribute("data-once");
    if (first && click.detail > 0 && repeats(click, first.click) && !same) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      first = button ? { click, name } : undefined;
    }
  };
  addEventListener("click", onClick, { capture: true });
}
