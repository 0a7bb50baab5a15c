// What each cell shows. The layers and the cube both draw this.

import { moveScoreInWords } from "../knowledge/words.js";
import { CELLS, moverOf } from "../moves/cells.js";
import { svg } from "../vendor/lit-html.js";
import { classes } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Score} from "../knowledge/api.js" */
/** @import {Cell, Player} from "../moves/cells.js" */
/** @import {Position, Steps} from "../moves/cursor.js" */

/**
 * @typedef {object} Look
 * @property {Player} [mark]
 * @property {boolean} last
 * @property {boolean} winning
 * @property {boolean} lit
 * @property {boolean} hint
 * @property {(typeof MARKERS)[number][]} markers
 * @property {Score} [score]
 * @property {{number: number, player: Player, next: boolean, forced?: boolean}} [step]
 */

/**
 * @typedef {object} Scene
 * @property {Record<Cell, Look>} cells
 * @property {Cell[]} winningLine
 * @property {Player} [placing] The mark that a click would place.
 * @property {Cell} [pointed]
 * @property {Cell[][]} litLines Those through the cell that is pointed at.
 */

const MARKERS = /** @type {const} */ (["win", "block", "fork"]);
const MARKER_WORDS = {
  win: "wins at once",
  block: "must be blocked",
  fork: "makes a fork",
};
// A drawn line fills the board.
const MOST_STEPS_AHEAD = 16;

/**
 * @param {Cell} cell
 * @param {Steps} steps
 */
function stepAt(cell, { first, moves, made, forced }) {
  const index = moves.indexOf(cell);
  const ahead = index - made;
  if (ahead < 0 || (!forced && ahead >= MOST_STEPS_AHEAD)) return undefined;
  const player = moverOf(first, index);
  return { number: index + 1, player, next: ahead === 0, forced };
}

/**
 * @param {Cell} cell
 * @param {Position} position
 */
function markersAt(cell, { win, block, force: fork }) {
  const marked = { win, block, fork };
  return MARKERS.filter((marker) => marked[marker].includes(cell));
}

/**
 * @param {App} app
 * @returns {Scene}
 */
export function sceneOf(app) {
  const { overlay, board, studied, aids, view, setup, settings } = app;
  const marks = (overlay?.draft ?? board?.position)?.marks ?? {};
  const winningLine = board?.position.line ?? [];
  const last = board?.played.at(-1);
  const pointed = view.pointed ?? view.tapped?.cell;
  const litLines = setup.lines.filter(
    (line) => pointed && line.includes(pointed),
  );
  const marked = aids.markers ? board : settings.markers && studied;
  const sequence = studied && settings.sequence && app.sequences.at(studied);
  const steps =
    aids.steps ?? (typeof sequence === "object" ? sequence : undefined);
  // Values give way to step numbers.
  const valued = !steps && settings.values && studied;
  const scores = valued ? app.analysis.of(valued.position).moves : {};
  /** @type {(cell: Cell) => Look} */
  const lookOf = (cell) => ({
    mark: marks[cell],
    last: cell === last,
    winning: winningLine.includes(cell),
    lit: litLines.some((line) => line.includes(cell)),
    hint: cell === aids.hint,
    markers: marked ? markersAt(cell, marked.position) : [],
    score: scores[cell],
    step: steps && stepAt(cell, steps),
  });
  const cells = Object.fromEntries(CELLS.map((cell) => [cell, lookOf(cell)]));
  return { cells, winningLine, placing: aids.placing, pointed, litLines };
}

/**
 * All that a cell shows, for those who do not see it.
 * @param {Cell} cell
 * @param {Look} look
 */
export function describeCell(cell, look) {
  const { mark, last, winning, hint, markers, score, step } = look;
  return [
    [...cell].join(" "),
    mark ?? "empty",
    last && "last move",
    winning && "on the winning line",
    hint && "hint",
    ...markers.map((marker) => MARKER_WORDS[marker]),
    score && moveScoreInWords(score),
    step &&
      `step ${step.number} of the ${step.forced ? "forced sequence" : "line"}, for ${step.player}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * A numbered move of a sequence: square for X, round for O.
 * @param {NonNullable<Look["step"]>} step
 */
export function drawStep({ number, player, next }) {
  const shape =
    player === "X"
      ? svg`<rect x="-11" y="-11" width="22" height="22" rx="4" />`
      : svg`<circle r="12" />`;
  return svg`<g class="step ${player} ${classes({ next })}">${shape}<text>${number}</text></g>`;
}

/**
 * @param {Cell[]} line It may be empty.
 * @param {string} kind
 * @param {(cell: Cell) => {x: number, y: number}} place
 */
export function drawLine(line, kind, place) {
  if (line.length === 0) return undefined;
  const [from, to] = [place(line[0]), place(line[line.length - 1])];
  return svg`<line class=${kind} x1=${from.x} y1=${from.y} x2=${to.x} y2=${to.y} />`;
}
