// The four layers: stacked, or side by side on a phone.

import { distanceInShort, signed } from "../knowledge/words.js";
import { CELLS, INDEXES, SIDE, clamp, coordinates } from "../moves/cells.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { classes, glyph, lastPressed } from "../view/parts.js";
import { geometry } from "./geometry.js";
import { describeCell, drawLine, drawStep } from "./scene.js";

/** @import {App} from "../app/app.js" */
/** @import {Score} from "../knowledge/api.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Look, Scene} from "./scene.js" */

/** @type {Record<string, [down: number, right: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-SIDE, 0],
  PageDown: [SIDE, 0],
};

/**
 * @param {number} layer
 * @param {number} row
 * @param {number} column
 */
function spot(layer, row, column) {
  const { origin, width, height, slant } = geometry();
  const { x, y } = origin(layer);
  return { x: x + column * width - row * slant, y: y + row * height };
}

/** @param {Cell} cell */
function place(cell) {
  const { layer, row, column } = coordinates(cell);
  return spot(layer, row, column);
}

/** @param {{x: number, y: number}} point */
function shift({ x, y }) {
  return `translate(${x} ${y})`;
}

/**
 * @param {string} kind
 * @param {{x: number, y: number}} centre
 * @param {number} cells Along each side.
 * @param {number} margin
 */
function tile(kind, centre, cells, margin) {
  const cell = geometry();
  const width = cells * cell.width + 2 * margin;
  const height = cells * cell.height + 2 * margin;
  const skew = (-Math.atan2(cell.slant, cell.height) * 180) / Math.PI;
  return svg`<rect class=${kind} x=${-width / 2} y=${-height / 2} width=${width} height=${height}
    rx=${5 + margin} transform="${shift(centre)} skewX(${skew})" />`;
}

/**
 * A layer's plate and name, and the numbers of its rows and columns.
 * @param {number} layer
 */
function drawPlate(layer) {
  const { stacked } = geometry();
  const leftmost = stacked || layer % 2 === 0;
  const topmost = layer < (stacked ? 1 : 2);
  /** @type {(row: number, column: number, index: number) => unknown} */
  const axis = (row, column, index) =>
    svg`<text class="axis" transform=${shift(spot(layer, row, column))}>${index}</text>`;
  const side = shift(spot(layer, 1.5, leftmost ? -1.06 : 3.8));
  return [
    tile("plate-edge", spot(layer, 1.59, 1.5), SIDE, 2),
    tile("plate", spot(layer, 1.5, 1.5), SIDE, 2),
    stacked
      ? svg`<text class="layer-number" transform=${shift(spot(layer, 0, -1.5))}>${layer}</text>`
      : svg`<text class="layer-name" transform="${side} rotate(${leftmost ? -90 : 90})">Layer ${layer}</text>`,
    INDEXES.map((index) => [
      leftmost ? axis(index, -0.7, index) : nothing,
      topmost ? axis(stacked ? -0.84 : -0.73, index, index) : nothing,
    ]),
  ];
}

/**
 * A proof is a letter on a badge; an estimate is a number with a question mark.
 * @param {Score} score
 */
function drawScore(score) {
  const { value, estimate } = score;
  if (!value) return svg`<text class="estimate">${signed(estimate)}?</text>`;
  const label = `${value[0].toUpperCase()}${distanceInShort(score)}`;
  const width = Math.min(12 + 7 * label.length, 38);
  return svg`<g class="proof ${value}">
    <rect x=${-width / 2} y="-9" width=${width} height="18" rx="9" /><text>${label}</text>
  </g>`;
}

/**
 * @param {Cell} cell
 * @param {Look} look
 */
function drawContents(cell, { mark, step, score, markers, hint, last }) {
  const alone = !step && !score && markers.length === 1;
  const { corners } = geometry();
  return svg`<g class=${classes({ last })} transform=${shift(place(cell))}>
    ${mark && glyph(mark)} ${step && drawStep(step)} ${score && drawScore(score)}
    ${markers.map((marker, index) => glyph(`${marker}-marker`, alone ? undefined : corners[index]))}
    ${hint ? glyph("hint-ring") : nothing}
  </g>`;
}

/** @param {Look} look */
function isBare({ mark, step, score, markers }) {
  return !mark && !step && !score && markers.length === 0;
}

/** @param {Cell[]} line */
function isStraight([first, second]) {
  return geometry().stacked || first?.[0] === second?.[0];
}

/**
 * Where a line through the layers is not straight, its cells share a letter.
 * @param {Scene} scene
 */
function drawLines({ cells, pointed, litLines, winningLine }) {
  /** @param {Cell[]} line */
  const others = (line) => line.filter((cell) => cell !== pointed);
  /** @type {(cell: Cell, letter: string) => unknown} */
  const drawLetter = (cell, letter) => {
    const corner = isBare(cells[cell]) ? "" : "translate(-13 13) scale(.7)";
    return svg`<g class="letter" transform="${shift(place(cell))} ${corner}">
      <circle r="10" /><text>${letter}</text>
    </g>`;
  };
  const straight = litLines.filter(isStraight);
  return [
    straight.map((line) => drawLine(line, "lit-line", place)),
    litLines
      .filter((line) => !isStraight(line))
      .map((line, index) =>
        others(line).map((cell) => drawLetter(cell, "ABCD"[index])),
      ),
    others(straight.flat())
      .filter((cell) => isBare(cells[cell]))
      .map(
        (cell) =>
          svg`<circle class="stop" transform=${shift(place(cell))} r="3" />`,
      ),
    isStraight(winningLine)
      ? drawLine(winningLine, "winning-line", place)
      : nothing,
  ];
}

/**
 * @param {App} app
 * @param {Cell} cell
 * @param {KeyboardEvent} event
 */
function onKey(app, cell, event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = STEPS[event.key];
  if (step) {
    const { layer, row, column } = coordinates(cell);
    const down = layer * SIDE + row + step[0];
    const right = clamp(column + step[1], 0, SIDE - 1);
    app.view.focusCell(CELLS[down * SIDE + right] ?? cell);
  } else if (event.key === "Enter" || event.key === " ") {
    app.choose(cell);
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * @param {App} app
 * @param {Scene} scene
 * @param {Cell} cell
 */
function drawCell(app, { cells, placing, pointed }, cell) {
  const { view } = app;
  const { last, winning, lit, mark, score } = cells[cell];
  const open = placing && !mark;
  /** @param {{target: Element}} event */
  const onFocus = ({ target }) => {
    const byKeys = target.matches(":focus-visible");
    view.set({ focused: cell, ...(byKeys && { pointed: cell }) });
  };
  /** @param {PointerEvent} event */
  const onPointer = ({ pointerType }) => {
    if (pointerType !== "touch") view.set({ pointed: cell });
  };
  /** @param {MouseEvent} event A screen reader's has a count of 0. */
  const onClick = ({ detail }) =>
    app.choose(cell, detail > 0 && lastPressed === "touch");
  return svg`<g role="button" data-cell=${cell} data-value=${score?.value ?? nothing}
    class="cell ${classes({ open, lit, gilded: last || winning, pointed: cell === pointed })}"
    tabindex=${cell === view.focused ? 0 : -1} aria-label=${describeCell(cell, cells[cell])}
    @click=${onClick} @pointerover=${onPointer} @focus=${onFocus}
    @blur=${() => view.set({ pointed: undefined })}
    @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(app, cell, event)}>
    ${tile("target", place(cell), 1, 0)} ${tile("tile", place(cell), 1, -1.5)}
  </g>`;
}

/**
 * @param {App} app
 * @param {Scene} scene
 */
export function drawLayers(app, scene) {
  const { cells, pointed, placing } = scene;
  const ghost = pointed && placing && isBare(cells[pointed]);
  return html`<svg
    id="layers"
    class="drawing"
    role="group"
    aria-label="The four layers. Arrow keys move, Enter plays."
    viewBox=${geometry().viewBox}
  >
    <g aria-hidden="true">${INDEXES.map(drawPlate)}</g>
    <g @pointerleave=${() => app.view.set({ pointed: undefined })}>
      ${CELLS.map((cell) => drawCell(app, scene, cell))}
    </g>
    <g class="inert" aria-hidden="true">
      ${drawLines(scene)}
      ${CELLS.map((cell) => drawContents(cell, cells[cell]))}
      <g class="faded">
        ${ghost ? glyph(placing, shift(place(pointed))) : nothing}
      </g>
    </g>
  </svg>`;
}
