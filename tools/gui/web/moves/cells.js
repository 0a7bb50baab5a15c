// Naming cells, marks and moves. What may be played is for the back end to say.

/** @typedef {string} Cell Layer, row and column: "303". */
/** @typedef {"X" | "O"} Player */
/** @typedef {{marks: Record<Cell, Player | undefined>, mover: Player}} Draft */

export const SIDE = 4;
export const INDEXES = [...Array(SIDE).keys()];

/** @type {Cell[]} */
export const CELLS = Array.from({ length: SIDE ** 3 }, (_, number) =>
  number.toString(SIDE).padStart(3, "0"),
);

/** @type {Player[]} */
export const PLAYERS = ["X", "O"];

/** @param {Cell} cell */
export function coordinates(cell) {
  const [layer, row, column] = [...cell].map(Number);
  return { layer, row, column };
}

/**
 * @param {Player} player
 * @returns {Player}
 */
export function other(player) {
  return player === "X" ? "O" : "X";
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/**
 * @param {Cell[]} moves
 * @param {Cell[]} prefix
 */
export function startsWith(moves, prefix) {
  return prefix.every((move, index) => move === moves[index]);
}

/**
 * @param {Cell[]} one
 * @param {Cell[] | null | undefined} another
 */
export function sameMoves(one, another) {
  return one.length === another?.length && startsWith(one, another);
}

/**
 * Who makes the move at this index of a line, if `first` begins it.
 * @param {Player} first
 * @param {number} index
 */
export function moverOf(first, index) {
  return index % 2 === 0 ? first : other(first);
}
