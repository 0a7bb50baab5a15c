// The four layers: stacked, or side by side on a small screen.

import { CELLS, SIDE, clamp, coordinates } from "./cells.js";
import { classes, dataAt, fill, glyph, setAttributes, svg } from "./dom.js";
import { geometry, onGeometryChange } from "./geometry.js";
import { describeCell, drawLine, drawStep } from "./scene.js";
import { distanceInShort, signed } from "./words.js";

/** @import {Score} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {BoardEvents, Look, Scene, Spotlight} from "./scene.js" */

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

/**
 * @param {string} kind
 * @param {{x: number, y: number}} centre
 * @param {number} cells Along each side.
 * @param {number} margin
 */
function tile(kind, { x, y }, cells, margin) {
  const cell = geometry();
  const width = cells * cell.width + 2 * margin;
  const height = cells * cell.height + 2 * margin;
  const skew = (-Math.atan2(cell.slant, cell.height) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) skewX(${skew})`;
  const box = { x: -width / 2, y: -height / 2, width, height };
  return svg("rect", { class: kind, ...box, rx: 5 + margin, transform });
}

/** The layers' plates, and the numbers of layers, rows and columns. */
function drawFurniture() {
  const furniture = svg("g", { "aria-hidden": true });
  const { title, stacked, numbersRows } = geometry();
  for (let layer = 0; layer < SIDE; layer += 1) {
    const corner = spot(layer, title.row, title.column);
    const kind = stacked ? "layer-number" : "layer-name";
    furniture.append(
      tile("plate-edge", spot(layer, 1.59, 1.5), SIDE, 2),
      tile("plate", spot(layer, 1.5, 1.5), SIDE, 2),
      svg(
        "text",
        { class: kind, ...corner },
        `${stacked ? "" : "Layer "}${layer}`,
      ),
    );
    for (let index = 0; index < SIDE; index += 1) {
      const edges = [
        numbersRows(layer) && spot(layer, index, -0.7),
        stacked && layer === 0 && spot(layer, -0.84, index),
      ];
      for (const edge of edges.filter((each) => each !== false)) {
        furniture.append(svg("text", { class: "axis", ...edge }, `${index}`));
      }
    }
  }
  return furniture;
}

/**
 * A proof is a letter on a badge; an estimate is a number with a question mark.
 * @param {Score} score
 */
function drawScore(score) {
  const { value, estimate } = score;
  if (!value) return svg("text", { class: "estimate" }, `${signed(estimate)}?`);
  const label = `${value[0].toUpperCase()}${distanceInShort(score)}`;
  const width = Math.min(12 + 7 * label.length, 38);
  return svg(
    "g",
    { class: `proof ${value}` },
    svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }),
    svg("text", {}, label),
  );
}

/** @param {Look} look */
function drawContents({ mark, step, score, markers, hint }) {
  const alone = !step && !score && markers.length === 1;
  const { corners, pair } = geometry();
  const [first, second] = step && score ? pair : [];
  return [
    mark && glyph(mark),
    step && svg("g", { transform: first }, drawStep(step)),
    score && svg("g", { transform: second }, drawScore(score)),
    ...markers.map((marker, index) =>
      glyph(`${marker}-marker`, alone ? undefined : corners[index]),
    ),
    hint && glyph("hint-ring"),
  ];
}

/** @param {Look} look */
function isBare({ mark, step, score, markers }) {
  return !mark && !step && !score && markers.length === 0;
}

/** @param {Cell[]} line */
function isStraight([first, second]) {
  const level = coordinates(first).layer === coordinates(second).layer;
  return level || geometry().stacked;
}

/**
 * Cells that share a letter make a line through the layers.
 * @param {Cell[]} line
 * @param {number} index
 * @param {Scene} scene
 */
function drawLetters(line, index, scene) {
  return line.map((cell) => {
    const { x, y } = place(cell);
    const corner = isBare(scene.cells[cell])
      ? ""
      : "translate(-13 13) scale(.7)";
    return svg(
      "g",
      { class: "letter", transform: `translate(${x} ${y}) ${corner}` },
      svg("circle", { r: 10 }),
      svg("text", {}, "ABCD"[index]),
    );
  });
}

export class Layers {
  /** @type {Map<Cell, {button: SVGElement, tile: SVGElement, contents: SVGElement}>} */
  #cells = new Map();
  #lines = svg("g", { class: "overlay" });
  #pointer = svg("g", { class: "overlay ghost" });
  #events;
  #focused = CELLS[0];
  /** @type {[Scene, Spotlight] | undefined} */
  #drawn;

  /**
   * @param {SVGSVGElement} root
   * @param {BoardEvents} events
   */
  constructor(root, events) {
    this.#events = events;
    this.#build(root);
    onGeometryChange(() => {
      this.#build(root);
      if (this.#drawn) this.draw(...this.#drawn);
    });
  }

  /** @param {SVGSVGElement} root */
  #build(root) {
    root.setAttribute("viewBox", geometry().viewBox);
    const buttons = svg("g");
    const contents = svg("g", { class: "overlay", "aria-hidden": true });
    for (const cell of CELLS) {
      const { x, y } = place(cell);
      const tabindex = cell === this.#focused ? 0 : -1;
      const parts = {
        button: svg("g", { role: "button", tabindex, "data-cell": cell }),
        tile: tile("tile", { x, y }, 1, -1.5),
        contents: svg("g", { transform: `translate(${x} ${y})` }),
      };
      parts.button.append(tile("target", { x, y }, 1, 0), parts.tile);
      buttons.append(parts.button);
      contents.append(parts.contents);
      this.#cells.set(cell, parts);
    }
    fill(root, drawFurniture(), buttons, this.#lines, contents, this.#pointer);
    this.#listen(buttons);
  }

  /** @param {SVGElement} buttons */
  #listen(buttons) {
    const { choose, point } = this.#events;
    let touched = false;
    buttons.addEventListener("pointerdown", ({ pointerType }) => {
      touched = pointerType === "touch";
    });
    buttons.addEventListener("click", (event) => {
      const cell = dataAt(event, "cell");
      if (cell) choose(cell, touched);
      touched = false;
    });
    buttons.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "touch") point(dataAt(event, "cell"));
    });
    buttons.addEventListener("pointerleave", () => point(undefined));
    for (const [cell, { button }] of this.#cells) {
      button.addEventListener("focus", () => this.#noteFocus(cell));
      button.addEventListener("blur", () => point(undefined));
      button.addEventListener("keydown", (event) => this.#onKey(event));
    }
  }

  /** @param {Cell} cell */
  #noteFocus(cell) {
    this.#cells.get(this.#focused)?.button.setAttribute("tabindex", "-1");
    this.#focused = cell;
    const button = this.#cells.get(cell)?.button;
    button?.setAttribute("tabindex", "0");
    if (button?.matches(":focus-visible")) this.#events.point(cell);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) {
      const { layer, row, column } = coordinates(this.#focused);
      const down = layer * SIDE + row + step[0];
      const right = clamp(column + step[1], 0, SIDE - 1);
      this.focus(CELLS[down * SIDE + right]);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#events.choose(this.#focused);
    } else {
      return;
    }
    event.preventDefault();
  }

  focus(cell = this.#focused) {
    this.#cells.get(cell)?.button.focus();
    this.#events.point(cell);
  }

  /**
   * @param {Scene} scene
   * @param {Spotlight} spotlight
   */
  draw(scene, { cell: pointed, lines }) {
    this.#drawn = [scene, { cell: pointed, lines }];
    const lit = new Set(lines.flat());
    for (const [cell, { button, contents }] of this.#cells) {
      const look = scene.cells[cell];
      const label = describeCell(cell, look);
      // Redrawn only on a change, so that a new mark's entrance plays once.
      if (button.getAttribute("aria-label") !== label) {
        fill(contents, ...drawContents(look));
      }
      const { last, winning, mark, score } = look;
      contents.setAttribute("class", classes({ last }));
      setAttributes(button, {
        "aria-label": label,
        "data-value": score?.value ?? undefined,
        class: classes({
          cell: true,
          open: scene.placing && !mark,
          lit: lit.has(cell),
          pointed: cell === pointed,
          last,
          winning,
        }),
      });
    }
    const { winningLine } = scene;
    const straight = lines.filter(isStraight);
    const letters = lines
      .filter((line) => !isStraight(line))
      .map((line) => line.filter((cell) => cell !== pointed))
      .flatMap((line, index) => drawLetters(line, index, scene));
    fill(
      this.#lines,
      ...straight.map((line) => drawLine(line, "lit-line", place)),
      ...letters,
      ...straight
        .flat()
        .filter((cell) => cell !== pointed && isBare(scene.cells[cell]))
        .map(place)
        .map(({ x, y }) =>
          svg("circle", { class: "stop", cx: x, cy: y, r: 3 }),
        ),
      winningLine.length > 0 &&
        isStraight(winningLine) &&
        drawLine(winningLine, "winning-line", place),
    );
    const { x, y } = place(pointed ?? CELLS[0]);
    this.#pointer.setAttribute("transform", `translate(${x} ${y})`);
    const ghost = pointed && isBare(scene.cells[pointed]) && scene.placing;
    fill(this.#pointer, ghost && glyph(ghost));
  }
}
