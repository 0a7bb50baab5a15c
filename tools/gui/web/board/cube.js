// The cube in perspective, turned by dragging or with the arrow keys.

import { CELLS, INDEXES, SIDE, clamp, coordinates } from "../moves/cells.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { classes, glyph, pointIn } from "../view/parts.js";
import { drawLine, drawStep } from "./scene.js";

/** @import {App} from "../app/app.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {View} from "../view/view.js" */
/** @import {Look, Scene} from "./scene.js" */

/** @typedef {{cell: Cell, x: number, y: number, scale: number} & ReturnType<typeof contentsOf>} Node */

const MIDDLE = (SIDE - 1) / 2;
const LAYER_GAP = 1.6; // In cells: a little air makes the layers legible.
const EYE_DISTANCE = 22;
const ZOOM = 56;
const RADIANS_PER_PIXEL = 0.009;
const DRAG_PIXELS = 5;
const REACH = 17; // How near a cell's centre a pointer must be.

/** @type {Record<string, [yaw: number, pitch: number] | undefined>} */
const TURNS = {
  ArrowLeft: [-0.15, 0],
  ArrowRight: [0.15, 0],
  ArrowUp: [0, -0.15],
  ArrowDown: [0, 0.15],
};

/** @type {{x: number, y: number, moved: boolean} | undefined} */
let drag;

/**
 * @param {View["angles"]} angles
 * @param {{layer: number, row: number, column: number}} point
 */
function project({ yaw, pitch }, { layer, row, column }) {
  const [right, near] = [column - MIDDLE, row - MIDDLE];
  const down = (layer - MIDDLE) * LAYER_GAP;
  const x = right * Math.cos(yaw) + near * Math.sin(yaw);
  const level = near * Math.cos(yaw) - right * Math.sin(yaw);
  const y = down * Math.cos(pitch) + level * Math.sin(pitch);
  const nearness = level * Math.cos(pitch) - down * Math.sin(pitch);
  const scale = EYE_DISTANCE / (EYE_DISTANCE - nearness);
  return { x: x * scale * ZOOM, y: y * scale * ZOOM, scale };
}

/**
 * @param {View} view
 * @param {number} right
 * @param {number} down
 */
function turn(view, right, down) {
  const { yaw, pitch } = view.angles;
  view.set({
    angles: { yaw: yaw + right, pitch: clamp(pitch + down, -1.5, 1.5) },
  });
}

/**
 * What is drawn in a cell, and how much of what lies behind it that hides.
 * @param {Look} look
 */
function contentsOf({ mark, step, score, markers: [marker], last, winning }) {
  const value = score?.value;
  if (mark) {
    const bead = svg`<circle class="bead ${classes({ gilded: last || winning })}" r="13" />`;
    return { radius: 14.5, drawing: [bead, glyph(mark, "scale(.78)")] };
  }
  if (step) return { radius: 14.5, drawing: drawStep(step) };
  if (marker)
    return { radius: 9, drawing: glyph(`${marker}-marker`, "scale(.8)") };
  if (value !== "win" && value !== "draw")
    return { radius: 3, drawing: svg`<circle class="dot" r="3" />` };
  const drawing = svg`<g class="proof ${value}" transform="scale(.72)">
    <circle r="9" /><text>${value[0].toUpperCase()}</text>
  </g>`;
  return { radius: 7, drawing };
}

/**
 * The cell that is seen under the pointer, or else the nearest within reach.
 * @param {Node[]} nodes The farthest first.
 * @param {PointerEvent} event
 */
function cellAt(nodes, event) {
  const pointer = pointIn(event);
  /** @param {Node} node */
  const away = ({ x, y }) => Math.hypot(x - pointer.x, y - pointer.y);
  const seen = nodes.findLast((at) => away(at) <= at.radius * at.scale ** 2);
  const [nearest] = nodes.toSorted((a, b) => away(a) - away(b));
  return seen?.cell ?? (away(nearest) <= REACH ? nearest.cell : undefined);
}

/**
 * @param {View["angles"]} angles
 * @param {number} layer
 */
function drawPlane(angles, layer) {
  /** @type {(row: number, column: number) => string} */
  const at = (row, column) => {
    const { x, y } = project(angles, { layer, row, column });
    return `${x} ${y}`;
  };
  const [low, high] = [-0.4, SIDE - 0.6];
  const rim = `M${at(low, low)} ${at(low, high)} ${at(high, high)} ${at(high, low)}Z`;
  const wires = INDEXES.map(
    (i) => `M${at(i, 0)} ${at(i, SIDE - 1)}M${at(0, i)} ${at(SIDE - 1, i)}`,
  );
  return svg`<path class="plane" d=${rim} /><path class="wires" d=${wires.join("")} />
    <text class="axis" transform="translate(${at(high + 0.1, -0.55)})">${layer}</text>`;
}

/**
 * @param {Scene} scene
 * @param {Node} node
 */
function drawNode({ cells, pointed }, { cell, x, y, scale, drawing }) {
  const { lit, hint } = cells[cell];
  return svg`<g class=${classes({ lit, faded: pointed && !lit })} data-node=${cell}
    transform="translate(${x} ${y}) scale(${scale ** 2})">
    ${cell === pointed ? svg`<circle class="halo" r="15" />` : nothing}
    ${drawing} ${hint ? glyph("hint-ring") : nothing}
  </g>`;
}

/**
 * @param {App} app
 * @param {Scene} scene
 */
export function drawCube(app, scene) {
  const { view } = app;
  /** @param {Cell} cell */
  const place = (cell) => project(view.angles, coordinates(cell));
  const nodes = CELLS.map((cell) => ({
    cell,
    ...place(cell),
    ...contentsOf(scene.cells[cell]),
  }));
  nodes.sort((a, b) => a.scale - b.scale);

  /** @param {PointerEvent & {currentTarget: Element}} event */
  const onPress = ({ button, currentTarget, pointerId, x, y }) => {
    if (button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    drag = { x, y, moved: false };
  };
  /** @param {PointerEvent} event */
  const onMove = (event) => {
    const { x, y, pointerType } = event;
    const [right, down] = drag ? [x - drag.x, y - drag.y] : [0, 0];
    if (drag?.moved || Math.hypot(right, down) >= DRAG_PIXELS) {
      turn(view, right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
      drag = { x, y, moved: true };
    } else if (pointerType !== "touch") {
      const pointed = cellAt(nodes, event);
      if (pointed !== view.pointed) view.set({ pointed });
    }
  };
  /** @param {PointerEvent} event */
  const onRelease = (event) => {
    const cell = drag?.moved === false && cellAt(nodes, event);
    drag = undefined;
    if (cell) app.choose(cell, event.pointerType === "touch");
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const step = TURNS[event.key];
    if (!step) return;
    event.preventDefault();
    turn(view, ...step);
  };
  return html`<svg
    id="cube"
    class="drawing ${classes({ "on-cell": scene.pointed })}"
    viewBox="-180 -200 360 410"
    tabindex="0"
    role="img"
    aria-label="The board as a cube. Arrow keys turn it."
    @pointerdown=${onPress}
    @pointermove=${onMove}
    @pointerup=${onRelease}
    @pointercancel=${() => (drag = undefined)}
    @pointerleave=${() => view.set({ pointed: undefined })}
    @keydown=${onKey}
  >
    ${INDEXES.map((layer) => drawPlane(view.angles, layer))}
    ${scene.litLines.map((line) => drawLine(line, "lit-line", place))}
    ${drawLine(scene.winningLine, "winning-line", place)}
    ${nodes.map((node) => drawNode(scene, node))}
  </svg>`;
}
