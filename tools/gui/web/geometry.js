// Where the four layers' cells lie, in the drawing's own units, on each kind of
// screen.

import { SIDE } from "./cells.js";

/**
 * @typedef {object} Geometry
 * @property {boolean} stacked If not, a line through the layers is not straight.
 * @property {string} viewBox
 * @property {number} width Of a cell.
 * @property {number} height
 * @property {number} slant How far left each row is of the one above.
 * @property {(layer: number) => {x: number, y: number}} origin Its first cell.
 * @property {{row: number, column: number}} title Where a layer is named.
 * @property {(layer: number) => boolean} numbersRows
 * @property {string[]} corners Transforms, for the markers in a busy cell.
 * @property {string[]} pair Transforms, for a step and a score in one cell.
 */

/**
 * One layer above another.
 * @param {number} height Of a cell.
 * @param {number} gap Between layers.
 * @returns {Geometry}
 */
function stacked(height, gap) {
  const pitch = SIDE * height + gap;
  return {
    stacked: true,
    viewBox: `0 0 420 ${SIDE * pitch - gap + 28}`,
    width: 76,
    height,
    slant: 21,
    origin: (layer) => ({ x: 130, y: 18 + height / 2 + layer * pitch }),
    title: { row: 0, column: -1.5 },
    numbersRows: () => true,
    corners: [
      "translate(29 -6) scale(.65)",
      "translate(-30 6) scale(.65)",
      "translate(-20 -6) scale(.6)",
    ],
    pair: ["translate(-14 0) scale(.9)", "translate(12 5) scale(.8)"],
  };
}

/**
 * Side by side, so that cells are large enough for a finger.
 * @param {number} abreast
 * @returns {Geometry}
 */
function flat(abreast) {
  const [across, down] = [188, 206];
  return {
    stacked: false,
    viewBox: `0 0 ${abreast * across + 8} ${(SIDE / abreast) * down}`,
    width: 44,
    height: 44,
    slant: 0,
    origin: (layer) => ({
      x: 37 + (layer % abreast) * across,
      y: 44 + Math.floor(layer / abreast) * down,
    }),
    title: { row: -0.76, column: 1.5 },
    numbersRows: (layer) => layer % abreast === 0,
    corners: [
      "translate(13 -14) scale(.6)",
      "translate(-13 -14) scale(.6)",
      "translate(0 -14) scale(.6)",
    ],
    pair: ["translate(0 -6) scale(.85)", "translate(0 13) scale(.75)"],
  };
}

const SCREENS = [
  { query: matchMedia("(width < 700px)"), shape: flat(2) },
  {
    query: matchMedia("(width < 1060px) and (height < 500px)"),
    shape: flat(4),
  },
  { query: matchMedia("(height < 740px)"), shape: stacked(27, 13) },
];
const ROOMY = stacked(36, 20);

export function geometry() {
  return SCREENS.find(({ query }) => query.matches)?.shape ?? ROOMY;
}

/** @param {() => void} listener */
export function onGeometryChange(listener) {
  for (const { query } of SCREENS) query.addEventListener("change", listener);
}
