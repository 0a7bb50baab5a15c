// Where the four layers' cells lie, in the drawing's own units, on each kind of
// screen.

import { changed } from "../changes.js";
import { SIDE } from "../moves/cells.js";

/**
 * @typedef {object} Geometry
 * @property {boolean} stacked If not, a line through the layers is not straight.
 * @property {string} viewBox
 * @property {number} width Of a cell.
 * @property {number} height
 * @property {number} slant How far left each row is of the one above.
 * @property {(layer: number) => {x: number, y: number}} origin Its first cell.
 * @property {string[]} corners Transforms, for the markers in a busy cell.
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
    corners: [
      "translate(29 -6) scale(.65)",
      "translate(-30 6) scale(.65)",
      "translate(-20 -6) scale(.6)",
    ],
  };
}

/** @type {Geometry} Two by two, so that cells are large enough for a finger. */
const FLAT = {
  stacked: false,
  viewBox: "-3 0 426 390",
  width: 44,
  height: 44,
  slant: 0,
  origin: (layer) => ({
    x: 56 + (layer % 2) * 188,
    y: 40 + Math.floor(layer / 2) * 188,
  }),
  corners: [
    "translate(13 -14) scale(.6)",
    "translate(-13 -14) scale(.6)",
    "translate(0 -14) scale(.6)",
  ],
};
const [SQUAT, ROOMY] = [stacked(27, 13), stacked(36, 20)];

const phone = matchMedia("(width < 700px), (height < 500px)");
const low = matchMedia("(height < 740px)");
export const shortPhone = matchMedia(
  "(orientation: portrait) and (width < 700px) and (height < 620px)",
);
phone.onchange = low.onchange = shortPhone.onchange = () => changed();

/** Upright or on its side. styles/phone.css has the same query. */
export function onPhone() {
  return phone.matches;
}

export function geometry() {
  if (phone.matches) return FLAT;
  return low.matches ? SQUAT : ROOMY;
}
