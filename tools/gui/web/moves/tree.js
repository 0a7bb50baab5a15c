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

export const EMPTY_STUDY = plainStudy({ start: "", moves: [] });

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
 * A line that lengthens an earlier one takes its place.
 * @param {Cell[][]} lines At least one. They may repeat or begin one another.
 * @returns {Tree}
 */
export function treeOf(lines) {
  const leaves = lines.map((line) => {
    let node = /** @type {Node} */ (nodeAt(lines, line));
    while (node.size > 0) [node] = node.next.values();
    return node.line;
  });
  return [...new Set(leaves)];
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

/**
 * @typedef {object} Node A move, with all that was tried after it.
 * @property {Cell[]} line The first line through it.
 * @property {number} number Its place in that line, from 1. The root's is 0.
 * @property {Map<Cell, Node>} next The move of the earliest line first.
 * @property {number} size How many moves lie below it.
 */

/** @type {WeakMap<Tree, Node>} */
const roots = new WeakMap();

/**
 * The same tree as linked nodes, for walking it.
 * @param {Tree} tree
 */
export function rootOf(tree) {
  let root = roots.get(tree);
  if (root) return root;
  root = { line: tree[0], number: 0, next: new Map(), size: 0 };
  for (const line of tree) grow(root, line);
  roots.set(tree, root);
  return root;
}

/**
 * @param {Node} node
 * @param {Cell[]} line It passes through the node.
 * @returns {number} How many of its moves are new.
 */
function grow(node, line) {
  if (node.number === line.length) return 0;
  const move = line[node.number];
  const known = node.next.get(move);
  const number = node.number + 1;
  const child = known ?? { line, number, next: new Map(), size: 0 };
  node.next.set(move, child);
  const added = grow(child, line) + (known ? 0 : 1);
  node.size += added;
  return added;
}

/**
 * @param {Tree} tree
 * @param {Cell[]} moves
 */
export function nodeAt(tree, moves) {
  /** @type {Node | undefined} */
  let node = rootOf(tree);
  for (const move of moves) node = node?.next.get(move);
  return node;
}

/**
 * Whether `study` has every move of `part`.
 * @param {Study} study
 * @param {Study} part
 */
export function holds(study, part) {
  const { start, tree } = study;
  return start === part.start && part.tree.every((line) => nodeAt(tree, line));
}
