// What each cell shows. The layers and the cube both draw this.

import { moveScoreInWords } from "../knowledge/words.js";
import { CELLS, moverOf } from "../moves/cells.js";
import { svg } from "../vendor/lit-html.js";
import { classes } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Score} from "../knowledge/api.js" */
/** @import {Cell, Player} from "../moves/cells.js" */
/** @import {Position, Steps} from "../moves/cursor.js" */

/** @typedef {"win" | "block" | "fork"} Marker */

/**
 * @typedef {object} Look
 * @property {Player} [mark]
 * @property {boolean} last
 * @property {boolean} winning
 * @property {boolean} lit
 * @property {boolean} [hint]
 * @property {Marker[]} markers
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

/** @type {Record<Marker, string>} */
const MARKER_WORDS = {
  win: "wins at once",
  block: "must be blocked",
  fork: "makes a fork",
};
// A drawn line fills the board.
const MOST_STEPS_AHEAD = 16;

/**
 * @param {Scene} scene
 * @param {Steps} steps
 */
function numberSteps({ cells }, { first, moves, made, forced }) {
  moves.forEach((cell, index) => {
    if (index < made || (!forced && index >= made + MOST_STEPS_AHEAD)) return;
    const player = moverOf(first, index);
    const next = index === made;
    cells[cell].step = { number: index + 1, player, next, forced };
  });
}

/**
 * @param {Scene} scene
 * @param {Position} position
 */
function addMarkers({ cells }, { win, block, force: fork }) {
  for (const [marker, marked] of Object.entries({ win, block, fork })) {
    const name = /** @type {Marker} */ (marker);
    for (const cell of marked) cells[cell].markers.push(name);
  }
}

/**
 * Values give way to step numbers.
 * @param {Scene} scene
 * @param {App} app
 */
function addAids(scene, app) {
  const { aids, studied, settings, analysis, sequences } = app;
  if (aids.hint) scene.cells[aids.hint].hint = true;
  const marked = aids.markers ? app.board : settings.markers && studied;
  if (marked) addMarkers(scene, marked.position);
  const steps =
    aids.steps ?? (studied && settings.sequence && sequences.at(studied));
  if (typeof steps === "object") return numberSteps(scene, steps);
  if (!studied || !settings.values) return;
  const { moves } = analysis.of(studied.position);
  for (const cell of CELLS) scene.cells[cell].score = moves[cell];
}

/** @param {App} app */
export function sceneOf(app) {
  const { overlay, board, view, setup } = app;
  const marks = (overlay?.draft ?? board?.position)?.marks ?? {};
  const winningLine = board?.position.line ?? [];
  const last = board?.played.at(-1);
  const pointed = view.pointed ?? view.tapped?.cell;
  const litLines = setup.lines.filter(
    (line) => pointed && line.includes(pointed),
  );
  /** @type {(cell: Cell) => Look} */
  const lookOf = (cell) => ({
    mark: marks[cell],
    last: cell === last,
    winning: winningLine.includes(cell),
    lit: litLines.some((line) => line.includes(cell)),
    markers: [],
  });
  const cells = Object.fromEntries(CELLS.map((cell) => [cell, lookOf(cell)]));
  const { placing } = app.aids;
  const scene = { cells, winningLine, placing, pointed, litLines };
  addAids(scene, app);
  return scene;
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
