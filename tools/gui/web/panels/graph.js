// The value of the game from move to move, with X's wins at the top, and the
// list of its mistakes.

import { counted, moveInWords } from "../knowledge/words.js";
import { clamp } from "../moves/cells.js";
import { html, svg } from "../vendor/lit-html.js";
import { classes, pointIn } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Analysis} from "../knowledge/analysis.js" */
/** @import {Cursor, Position} from "../moves/cursor.js" */

/** @typedef {{x: number, y: number, proven: boolean, mistake: boolean}} Point */

const LEFT = 52;
const RIGHT = 388;
const MIDDLE = 62;
const REACH = 42;
const FEWEST_MOVES = 8;
const FLAG_WIDTH = 20;
const FOR_MOVER = { win: 1, draw: 0, loss: -1 };
const FOR_X = { X: 1, draw: 0, O: -1 };

/**
 * From -1 to 1, for X. No estimate comes near the height of a proven win.
 * @param {Analysis} analysis
 * @param {Position} position
 */
function heightOf(analysis, position) {
  const { result, mover } = position;
  if (result && result !== "both")
    return { height: FOR_X[result], proven: true };
  const { score } = analysis.of(position);
  if (!score) return undefined;
  const { value, estimate } = score;
  const height = value ? FOR_MOVER[value] : 0.7 * Math.tanh(estimate / 400);
  return { height: height * FOR_X[mover], proven: value !== null };
}

function drawAxes() {
  return ["X wins", "Draw", "O wins"].map((label, index) => {
    const y = MIDDLE + (index - 1) * REACH;
    return svg`<path class="rule" d="M${LEFT} ${y}H${RIGHT}" />
      <text class="axis" x=${LEFT - 10} y=${y}>${label}</text>`;
  });
}

/**
 * @param {Point | undefined} from
 * @param {Point | undefined} to
 */
function drawStroke(from, to) {
  if (!from || !to) return undefined;
  const d = `M${from.x} ${from.y} ${to.x} ${to.y}`;
  const kind = classes({
    proven: from.proven && to.proven,
    mistake: to.mistake,
  });
  return svg`<path class="area" d="${d}V${MIDDLE}H${from.x}Z" /><path class="trace ${kind}" d=${d} />`;
}

/**
 * Where flags would run together, the later mistake has one.
 * @param {Point[]} mistakes
 */
function drawFlags(mistakes) {
  const taken = { above: Infinity, below: Infinity };
  return mistakes.toReversed().map(({ x, y }) => {
    const side = y >= MIDDLE ? "below" : "above";
    if (taken[side] - x < FLAG_WIDTH) return undefined;
    taken[side] = x;
    return svg`<text class="flag" x=${x} y=${y + (side === "below" ? 12 : -11)}>??</text>`;
  });
}

/**
 * @param {App} app
 * @param {Cursor} board
 */
function drawGraph(app, board) {
  const { analysis, reasons } = app;
  const { replay, at } = board;
  const pitch = (RIGHT - LEFT) / Math.max(replay.moves.length, FEWEST_MOVES);
  const points = replay.positions.map((position, index) => {
    const known = heightOf(analysis, position);
    if (!known) return undefined;
    const mistake = index > 0 && reasons.of(replay, index)?.mistake === true;
    const [x, y] = [LEFT + index * pitch, MIDDLE - REACH * known.height];
    return { x, y, proven: known.proven, mistake };
  });
  const drawn = points.filter((point) => point !== undefined);
  const radius = clamp(pitch / 4, 1.3, 3);
  /** @param {PointerEvent} event */
  const onPress = (event) =>
    app.goTo(Math.round((pointIn(event).x - LEFT) / pitch));
  return html`<svg
    id="graph"
    class="drawing"
    viewBox="0 0 400 124"
    role="img"
    aria-label="The value after each move: solid where proven, dashed where estimated"
    @pointerdown=${onPress}
  >
    ${drawAxes()}
    <path
      class="cursor"
      d="M${LEFT + at * pitch} ${MIDDLE - REACH - 6}v${2 * REACH + 12}"
    />
    ${points.map((to, index) => drawStroke(points[index - 1], to))}
    ${drawn.map(
      ({ x, y, proven, mistake }) =>
        svg`<circle class="point ${classes({ proven, mistake })}" cx=${x} cy=${y} r=${radius} />`,
    )}
    ${drawFlags(drawn.filter(({ mistake }) => mistake))}
  </svg>`;
}

/**
 * @param {App} app
 * @param {Cursor} board
 */
function noteOn({ analysis, reasons }, { replay }) {
  const open = analysis.unsettled(replay);
  if (open > 0) return `${counted(open, "position")} not settled.`;
  const unjudged = reasons.unjudged(replay);
  if (unjudged > 0) return `${counted(unjudged, "move")} not judged.`;
  const flawed = reasons.faults(replay).some(({ mistake }) => mistake);
  return flawed || replay.moves.length === 0
    ? ""
    : "No move changed the value.";
}

/**
 * @param {App} app
 * @param {Cursor} board
 */
export function drawGraphPanel(app, board) {
  const { replay } = board;
  // Mistakes come first, and of those the last, which decided the game.
  const faults = app.reasons.faults(replay).reverse();
  faults.sort((a, b) => Number(b.mistake) - Number(a.mistake));
  /** @param {number} number */
  const read = async (number) => {
    await app.goTo(number - 1);
    app.view.set({ chosen: replay.moves.slice(0, number), tab: "why" });
  };
  const entries = faults.map(({ number, mistake, fault }) => {
    const mark = mistake ? "??" : "?!";
    return html`<button @click=${() => read(number)}>
      <b aria-hidden="true" data-mark=${mark}>${mark}</b
      >${`${moveInWords(replay, number)} ${fault}`}
    </button>`;
  });
  return html`<section id="history" class="card">
    <div class="row">
      <h2>Who is winning</h2>
      <p id="graph-note" class="note">${noteOn(app, board)}</p>
    </div>
    ${drawGraph(app, board)}
    <div id="mistakes" class="list small" ?hidden=${faults.length === 0}>
      ${entries}
    </div>
  </section>`;
}
