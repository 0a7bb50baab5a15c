// The cube in perspective, turned by dragging or with the arrow keys.

import { CELLS, SIDE, clamp, coordinates } from "./cells.js";
import { classes, fill, glyph, pointIn, svg } from "./dom.js";
import { drawLine, drawStep, plainScene } from "./scene.js";

/** @import {Cell} from "./cells.js" */
/** @import {BoardEvents, Look, Scene, Spotlight} from "./scene.js" */

const HOME = { yaw: -0.42, pitch: 0.32 };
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

/** @param {Look} look */
function drawContents({ mark, step, score, markers, last, winning, hint }) {
  const proven = score?.value;
  return [
    mark &&
      svg("circle", { class: classes({ bead: 1, last, winning }), r: 13 }),
    mark && glyph(mark, "scale(.78)"),
    step && drawStep(step),
    !step && markers.length > 0 && glyph(`${markers[0]}-marker`, "scale(.8)"),
    !mark &&
      !step &&
      markers.length === 0 &&
      (proven === "win" || proven === "draw"
        ? svg(
            "g",
            { class: `proof ${proven}`, transform: "scale(.72)" },
            svg("circle", { r: 9 }),
            svg("text", {}, proven[0].toUpperCase()),
          )
        : svg("circle", { class: "dot", r: 3 })),
    hint && glyph("hint-ring"),
  ];
}

/**
 * How much of what lies behind it a cell hides.
 * @param {Look} look
 */
function radiusOf({ mark, step, markers, score }) {
  if (mark || step) return 14.5;
  if (markers.length > 0) return 9;
  return score?.value === "win" || score?.value === "draw" ? 7 : 3;
}

export class Cube {
  #root;
  #view = { ...HOME };
  #scene = plainScene({});
  /** @type {Spotlight} */
  #spotlight = { lines: [] };
  /** @type {{x: number, y: number, moved: boolean} | undefined} */
  #drag;

  /**
   * @param {SVGSVGElement} root
   * @param {BoardEvents} events
   */
  constructor(root, { choose, point }) {
    this.#root = root;
    root.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      root.setPointerCapture(event.pointerId);
      this.#drag = { x: event.clientX, y: event.clientY, moved: false };
    });
    root.addEventListener("pointermove", (event) => {
      if (this.#drag) this.#dragTo(this.#drag, event);
      if (this.#drag?.moved || event.pointerType === "touch") return;
      point(this.#cellAt(event));
    });
    root.addEventListener("pointerup", (event) => {
      const cell = this.#drag?.moved === false && this.#cellAt(event);
      this.#drag = undefined;
      if (cell) choose(cell, event.pointerType === "touch");
    });
    root.addEventListener("pointercancel", () => (this.#drag = undefined));
    root.addEventListener("pointerleave", () => point(undefined));
    root.addEventListener("keydown", (event) => {
      const turn = TURNS[event.key];
      if (!turn) return;
      event.preventDefault();
      this.#turn(...turn);
    });
  }

  reset() {
    this.#view = { ...HOME };
    this.#redraw();
  }

  /**
   * @param {Scene} scene
   * @param {Spotlight} spotlight
   */
  draw(scene, spotlight) {
    this.#scene = scene;
    this.#spotlight = spotlight;
    this.#redraw();
  }

  /**
   * @param {{x: number, y: number, moved: boolean}} drag
   * @param {PointerEvent} event
   */
  #dragTo(drag, { clientX: x, clientY: y }) {
    const [right, down] = [x - drag.x, y - drag.y];
    if (!drag.moved && Math.hypot(right, down) < DRAG_PIXELS) return;
    Object.assign(drag, { x, y, moved: true });
    this.#turn(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  #turn(yaw, pitch) {
    this.#view.yaw += yaw;
    this.#view.pitch = clamp(this.#view.pitch + pitch, -1.5, 1.5);
    this.#redraw();
  }

  /** @param {{layer: number, row: number, column: number}} point */
  #project({ layer, row, column }) {
    const { yaw, pitch } = this.#view;
    const [right, near] = [column - MIDDLE, row - MIDDLE];
    const down = (layer - MIDDLE) * LAYER_GAP;
    const x = right * Math.cos(yaw) + near * Math.sin(yaw);
    const level = near * Math.cos(yaw) - right * Math.sin(yaw);
    const y = down * Math.cos(pitch) + level * Math.sin(pitch);
    const nearness = level * Math.cos(pitch) - down * Math.sin(pitch);
    const scale = EYE_DISTANCE / (EYE_DISTANCE - nearness);
    return { x: x * scale * ZOOM, y: y * scale * ZOOM, scale };
  }

  /** @param {Cell} cell */
  #place = (cell) => this.#project(coordinates(cell));

  #farFirst() {
    return CELLS.map((cell) => ({ cell, ...this.#place(cell) })).sort(
      (a, b) => a.scale - b.scale,
    );
  }

  /**
   * The cell that is seen under the pointer, or else the nearest within reach.
   * @param {PointerEvent} event
   */
  #cellAt(event) {
    const pointer = pointIn(this.#root, event);
    const nodes = this.#farFirst().map(({ cell, x, y, scale }) => ({
      cell,
      radius: radiusOf(this.#scene.cells[cell]) * scale ** 2,
      distance: Math.hypot(x - pointer.x, y - pointer.y),
    }));
    const seen = nodes.findLast(({ distance, radius }) => distance <= radius);
    if (seen) return seen.cell;
    const [nearest] = nodes.sort((a, b) => a.distance - b.distance);
    return nearest.distance <= REACH ? nearest.cell : undefined;
  }

  /** @param {number} layer */
  #drawPlane(layer) {
    /** @type {(row: number, column: number) => string} */
    const at = (row, column) => {
      const { x, y } = this.#project({ layer, row, column });
      return `${x} ${y}`;
    };
    const [low, high] = [-0.4, SIDE - 0.6];
    const rim = `M${at(low, low)} ${at(low, high)} ${at(high, high)} ${at(high, low)}Z`;
    const wires = Array.from(
      { length: SIDE },
      (_, i) =>
        `M${at(i, 0)} ${at(i, SIDE - 1)}M${at(0, i)} ${at(SIDE - 1, i)}`,
    );
    const { x, y } = this.#project({ layer, row: high + 0.1, column: -0.55 });
    return svg(
      "g",
      {},
      svg("path", { class: "plane", d: rim }),
      svg("path", { class: "wires", d: wires.join("") }),
      svg("text", { class: "axis", x, y }, `${layer}`),
    );
  }

  #redraw() {
    const scene = this.#scene;
    const { cell: pointed, lines } = this.#spotlight;
    const lit = new Set(lines.flat());
    const nodes = this.#farFirst().map(({ cell, x, y, scale }) =>
      svg(
        "g",
        {
          class: classes({
            node: true,
            lit: lit.has(cell),
            faded: pointed && !lit.has(cell),
          }),
          "data-node": cell,
          transform: `translate(${x} ${y}) scale(${scale ** 2})`,
        },
        cell === pointed && svg("circle", { class: "halo", r: 15 }),
        ...drawContents(scene.cells[cell]),
      ),
    );
    const { winningLine } = scene;
    this.#root.classList.toggle("on-cell", pointed !== undefined);
    fill(
      this.#root,
      ...Array.from({ length: SIDE }, (_, layer) => this.#drawPlane(layer)),
      ...lines.map((line) => drawLine(line, "lit-line", this.#place)),
      winningLine.length > 0 &&
        drawLine(winningLine, "winning-line", this.#place),
      ...nodes,
    );
  }
}
