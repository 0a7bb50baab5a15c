// The value of the game from move to move, with X's wins at the top.

import { WORTH } from "./analysis.js";
import { clamp } from "./cells.js";
import { classes, fill, pointIn, svg } from "./dom.js";

/** @import {Analysis} from "./analysis.js" */
/** @import {Score} from "./api.js" */
/** @import {Session} from "./session.js" */

const LEFT = 52;
const RIGHT = 388;
const MIDDLE = 62;
const REACH = 42;
const FEWEST_MOVES = 8;
const FLAG_WIDTH = 20;

/**
 * From -1 to 1. No estimate comes near the height of a proven win.
 * @param {Score} score
 */
function height({ value, estimate }) {
  return value ? WORTH[value] : 0.7 * Math.tanh(estimate / 400);
}

function drawAxes() {
  return ["X wins", "Draw", "O wins"].flatMap((label, index) => {
    const y = MIDDLE + (index - 1) * REACH;
    return [
      svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y, y2: y }),
      svg("text", { class: "axis", x: LEFT - 10, y }, label),
    ];
  });
}

/**
 * Where flags would run together, the later mistake has one.
 * @param {{x: number, y: number}[]} points
 */
function drawFlags(points) {
  const taken = { above: Infinity, below: Infinity };
  return points.toReversed().flatMap(({ x, y }) => {
    const side = y >= MIDDLE ? "below" : "above";
    if (taken[side] - x < FLAG_WIDTH) return [];
    taken[side] = x;
    const place = { x, y: y + (side === "below" ? 12 : -11) };
    return [svg("text", { class: "flag", ...place }, "??")];
  });
}

export class Graph {
  #root;
  #session;

  /**
   * @param {SVGSVGElement} root
   * @param {Session} session
   */
  constructor(root, session) {
    this.#root = root;
    this.#session = session;
    root.addEventListener("pointerdown", (event) => {
      const moves = Math.round((pointIn(root, event).x - LEFT) / this.#pitch);
      void session.go(() => moves);
    });
  }

  get #pitch() {
    const { length } = this.#session.game.moves;
    return (RIGHT - LEFT) / Math.max(length, FEWEST_MOVES);
  }

  /** @param {Analysis} analysis */
  draw(analysis) {
    const { game, at } = this.#session;
    const points = game.positions.map((position, index) => {
      const score = analysis.scoreOf(position);
      if (!score) return undefined;
      const forX = height(score) * (position.mover === "X" ? 1 : -1);
      const x = LEFT + index * this.#pitch;
      return { x, y: MIDDLE - REACH * forX, proven: score.value !== null };
    });
    const mistakes = new Set(analysis.mistakes().map(({ number }) => number));
    const strokes = points.flatMap((to, index) => {
      const from = points[index - 1];
      if (!from || !to) return [];
      const proven = from.proven && to.proven;
      const d = `M${from.x} ${from.y} ${to.x} ${to.y}`;
      const area = `${d}V${MIDDLE}H${from.x}Z`;
      const mistake = mistakes.has(index);
      return [
        svg("path", { class: "area", d: area }),
        svg("path", { class: classes({ trace: true, proven, mistake }), d }),
      ];
    });
    const r = clamp(this.#pitch / 3, 1.8, 3.5);
    const dots = points.flatMap((point, index) => {
      if (!point) return [];
      const { x, y, proven } = point;
      const kind = classes({ point: 1, proven, mistake: mistakes.has(index) });
      return [svg("circle", { class: kind, cx: x, cy: y, r })];
    });
    const flags = drawFlags(
      [...mistakes].flatMap((index) => points[index] ?? []),
    );
    const x = LEFT + at * this.#pitch;
    const [y1, y2] = [MIDDLE - REACH - 6, MIDDLE + REACH + 6];
    const cursor = svg("line", { class: "cursor", x1: x, x2: x, y1, y2 });
    fill(this.#root, ...drawAxes(), cursor, ...strokes, ...dots, ...flags);
  }
}
