// A tree of moves, kept as its lines: each runs from the start to a leaf, and
// the first is the main line. Whether moves are legal is not known here.

import { startsWith } from "./cells.js";

/** @import {Cell} from "./cells.js" */

/** @typedef {Cell[][]} Tree Never empty, and never changed in place. */

/**
 * @typedef {object} Study A game with its side lines, and a place in it.
 * @property {string} start One-line notation, or "" for the empty board.
 * @property {Tree} tree
 * @property {number} line The index of the line that is being followed.
 * @property {number} at How many of its moves are on the board.
 */

/**
 * A game with no side lines, at its end.
 * @param {{start: string, moves: Cell[]}} game
 * @returns {Study}
 */
export function plainStudy({ start, moves }) {
  return { start, tree: [moves], line: 0, at: moves.length };
}

/**
 * The index of the first line that begins with `moves`, or -1.
 * @param {Tree} tree
 * @param {Cell[]} moves
 */
export function lineThrough(tree, moves) {
  return tree.findIndex((line) => startsWith(line, moves));
}

/**
 * How many moves two lines have in common before they part.
 * @param {Cell[]} one
 * @param {Cell[]} another
 */
export function sharedMoves(one, another) {
  const parting = one.findIndex((move, index) => move !== another[index]);
  return parting < 0 ? one.length : parting;
}

/**
 * The moves that follow `moves`, the chief one first.
 * @param {Tree} tree
 * @param {Cell[]} moves
 */
export function branches(tree, moves) {
  const onward = tree.filter(
    (line) => line.length > moves.length && startsWith(line, moves),
  );
  return [...new Set(onward.map((line) => line[moves.length]))];
}

/**
 * Lengthens a line, or else adds a side line.
 * @param {Tree} tree
 * @param {Cell[]} moves
 */
export function withLine(tree, moves) {
  if (lineThrough(tree, moves) >= 0) return tree;
  const stem = tree.findIndex((line) => startsWith(moves, line));
  return stem < 0 ? [...tree, moves] : tree.with(stem, moves);
}

/**
 * @param {Cell[][]} lines At least one. They may repeat or begin one another.
 * @returns {Tree}
 */
export function treeOf(lines) {
  return lines.reduce(withLine, /** @type {Tree} */ ([]));
}

/**
 * Cuts off the last of `moves`, and all that follows it.
 * @param {Tree} tree
 * @param {Cell[]} moves
 */
export function withoutMove(tree, moves) {
  const stem = moves.slice(0, -1);
  const cut = tree.map((line) => (startsWith(line, moves) ? stem : line));
  return treeOf(cut);
}
