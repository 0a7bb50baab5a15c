// What each cell shows. The layers and the cube both draw this.

import { CELLS, other } from "./cells.js";
import { svg } from "./dom.js";
import { moveScoreInWords } from "./words.js";

/** @import {Analysis} from "./analysis.js" */
/** @import {Position, Score} from "./api.js" */
/** @import {Cell, Player} from "./cells.js" */
/** @import {Session} from "./session.js" */

/** @typedef {"win" | "block" | "force"} Marker */

/**
 * @typedef {object} Look
 * @property {Player} [mark]
 * @property {boolean} [last]
 * @property {boolean} [winning]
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
 */

/**
 * @typedef {object} Steps A line whose moves are numbered on the board.
 * @property {Player} first Who makes its first move.
 * @property {Cell[]} moves
 * @property {number} made How many of them are on the board already.
 * @property {boolean} [forced] Whether it is a forced sequence.
 */

/**
 * @typedef {object} Spotlight
 * @property {Cell} [cell] The one pointed at.
 * @property {Cell[][]} lines Those through it.
 */

/**
 * @typedef {object} BoardEvents
 * @property {(cell: Cell, touched?: boolean) => void} choose
 * @property {(cell: Cell | undefined) => void} point
 */

/** @type {Record<Marker, string>} */
const MARKER_WORDS = {
  win: "wins at once",
  block: "must be blocked",
  force: "makes two threats",
};
const MARKERS = /** @type {Marker[]} */ (Object.keys(MARKER_WORDS));
// A drawn line fills the board.
const MOST_STEPS_AHEAD = 16;

/**
 * @param {Record<Cell, Player | undefined>} marks
 * @param {Player} [placing]
 * @returns {Scene}
 */
export function plainScene(marks, placing) {
  const cells = Object.fromEntries(
    CELLS.map((cell) => [cell, { mark: marks[cell], markers: [] }]),
  );
  return { cells, winningLine: [], placing };
}

/**
 * @param {Position} position
 * @param {Cell | undefined} last
 * @param {boolean} playable
 */
export function positionScene({ marks, mover, result, line }, last, playable) {
  const scene = plainScene(marks, playable && !result ? mover : undefined);
  if (last) scene.cells[last].last = true;
  scene.winningLine = line;
  for (const cell of line) scene.cells[cell].winning = true;
  return scene;
}

/**
 * @param {Scene} scene
 * @param {Steps} steps
 */
export function numberSteps({ cells }, { first, moves, made, forced }) {
  moves.forEach((cell, index) => {
    if (index < made || (!forced && index >= made + MOST_STEPS_AHEAD)) return;
    const player = index % 2 === 0 ? first : other(first);
    const next = index === made;
    cells[cell].step = { number: index + 1, player, next, forced };
  });
}

/**
 * @param {Session} session
 * @param {Analysis} analysis
 * @param {Steps | undefined} steps
 * @param {Cell} [hint]
 */
export function gameScene(session, analysis, steps, hint) {
  const { position, settings, played, engineToMove } = session;
  const scene = positionScene(position, played.at(-1), !engineToMove);
  const { cells } = scene;
  if (hint) cells[hint].hint = true;
  if (!settings.analysis) return scene;

  for (const marker of settings.markers ? MARKERS : []) {
    for (const cell of position[marker]) cells[cell].markers.push(marker);
  }
  if (steps) numberSteps(scene, steps);
  if (settings.values) {
    const { moves } = analysis.of(position);
    for (const cell of CELLS) cells[cell].score = moves[cell];
  }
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
  return svg(
    "g",
    { class: `step ${player}${next ? " next" : ""}` },
    player === "X"
      ? svg("rect", { x: -11, y: -11, width: 22, height: 22, rx: 4 })
      : svg("circle", { r: 12 }),
    svg("text", {}, String(number)),
  );
}

/**
 * @param {Cell[]} line
 * @param {string} kind
 * @param {(cell: Cell) => {x: number, y: number}} place
 */
export function drawLine(line, kind, place) {
  const [from, to] = [place(line[0]), place(line[line.length - 1])];
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  return svg("line", { class: kind, ...ends });
}
