// The first tap of a double tap may put another control under the finger. The
// second was not meant for that one, nor for a button that acts only once.

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

export function guardDoubleTaps() {
  /** @type {{click: MouseEvent, name: string | null | undefined} | undefined} */
  let first;
  let touched = false;

  /**
   * Not every browser counts the taps of a finger.
   * @param {MouseEvent} click
   * @param {MouseEvent} before
   */
  const repeats = ({ detail, timeStamp, x, y }, before) =>
    detail > 1 ||
    (touched &&
      timeStamp - before.timeStamp < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(x - before.x, y - before.y) < DOUBLE_TAP_PIXELS);

  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const button = buttonOf(click);
    const name = button?.id || button?.getAttribute("aria-label");
    const same = name === first?.name && !button?.hasAttribute("data-once");
    if (first && click.detail > 0 && repeats(click, first.click) && !same) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      first = button ? { click, name } : undefined;
    }
  };
  const early = { capture: true };
  addEventListener("click", onClick, early);
  addEventListener(
    "pointerdown",
    (event) => (touched = event.pointerType === "touch"),
    early,
  );
}
