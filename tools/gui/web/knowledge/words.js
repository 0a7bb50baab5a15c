// How results and scores are put into words.

import { PLAYERS, other } from "../moves/cells.js";

/** @import {Cell, Draft, Player} from "../moves/cells.js" */
/** @import {Position, Replay} from "../moves/cursor.js" */
/** @import {Study} from "../moves/tree.js" */
/** @import {Findings} from "./analysis.js" */
/** @import {Score} from "./api.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Score} score */
export function isExact({ within, atLeast }) {
  return within === atLeast;
}

/**
 * Only an exact distance is "in 7 moves". Empty if nothing is known.
 * @param {Score} score
 */
function distanceInWords(score) {
  const { within, atLeast } = score;
  if (within === null) return atLeast > 1 ? ` in ${atLeast} or more moves` : "";
  const most = counted(within, "move");
  if (isExact(score)) return ` in ${most}`;
  return atLeast > 1 ? ` in ${atLeast} to ${most}` : ` within ${most}`;
}

/**
 * The same for a badge, where only an exact distance is a bare number.
 * @param {Score} score
 */
export function distanceInShort(score) {
  const { within, atLeast } = score;
  if (within === null) return atLeast > 1 ? `≥${atLeast}` : "";
  return isExact(score) ? `${within}` : `≤${within}`;
}

/** @param {number} hundredths */
export function signed(hundredths) {
  const size = Math.abs(hundredths) / 100;
  const digits = size.toFixed(size < 9.95 ? 1 : 0);
  if (Number(digits) === 0) return digits;
  return `${hundredths > 0 ? "+" : "−"}${digits}`;
}

/** @param {NonNullable<Position["result"]>} result */
export function resultInWords(result) {
  if (result === "both") return "Both sides have a line";
  return result === "draw" ? "Draw" : `${result} wins`;
}

/**
 * @param {Score} score
 * @param {Player} mover
 */
export function verdictInWords(score, mover) {
  const { value, estimate } = score;
  if (value === "draw") return "Drawn with best play";
  if (value) {
    const winner = value === "win" ? mover : other(mover);
    return `${winner} wins${distanceInWords(score) || " with best play"}`;
  }
  if (Math.abs(estimate) < 25) return "Looks level";
  const leader = estimate > 0 ? mover : other(mover);
  return `Looks better for ${leader}, ${signed(Math.abs(estimate))}`;
}

/**
 * In a lost position, only a move that is proven to last longest is advised.
 * @param {Findings} findings
 * @param {Position} position
 */
export function adviceInWords({ score, best, moves }, { mover, block }) {
  if (score?.value !== "loss") {
    return best ? `Best move${score?.value ? "" : " so far"}: ${best}` : "";
  }
  if (block.length > 1) return `${mover} cannot block both threats of the fork`;
  const lasts = best && moves[best] && isExact(moves[best]) && isExact(score);
  return lasts ? `Longest defence: ${best}` : "";
}

/** @param {Score} score Of one move. */
export function moveScoreInWords(score) {
  const { value, estimate } = score;
  if (!value) return `estimated ${signed(estimate)}`;
  return `proven ${value}${distanceInWords(score)}`;
}

/**
 * @param {Replay} replay
 * @param {number} number Of one of its moves, from 1.
 */
export function moveInWords({ positions, moves }, number) {
  return `Move ${number}: ${positions[number - 1].mover} ${moves[number - 1]}`;
}

/**
 * @param {"none" | "searching" | "unknown"} reason
 * @param {Position} position
 */
export function noSequenceInWords(reason, { mover, block }) {
  if (reason === "searching") return "Looking for a forced sequence…";
  if (reason === "unknown") return "The search for a sequence did not finish.";
  if (block.length > 0) return `${mover} must answer ${other(mover)}’s threat.`;
  return `${mover} has no forced sequence.`;
}

/** @param {Draft} draft */
export function marksInWords({ marks }) {
  const all = Object.values(marks);
  return PLAYERS.map(
    (player) => `${all.filter((mark) => mark === player).length} ${player}`,
  ).join(", ");
}

/** @param {Draft} position */
function positionInWords({ marks, mover }) {
  const sides = PLAYERS.map((player) => {
    const cells = Object.keys(marks).filter((cell) => marks[cell] === player);
    return `${player} ${cells.sort().join(" ") || "nowhere"}`;
  });
  return `${mover} to move; ${sides.join(", ")}`;
}

/**
 * An entry of the library.
 * @param {Draft} start
 * @param {Study["tree"]} [tree] None for a set-up.
 * @returns {[title: string, contents: string]}
 */
export function keptInWords(start, tree) {
  const marks = marksInWords(start);
  if (!tree) return [`Set-up: ${marks}`, positionInWords(start)];
  const [main, ...sides] = tree;
  if (main.length === 0) return [`Position: ${marks}`, positionInWords(start)];
  const fromPosition = Object.keys(start.marks).length > 0;
  const title = [
    counted(main.length, "move"),
    fromPosition ? ` from ${marks}` : "",
    sides.length > 0 ? `, ${counted(sides.length, "side line")}` : "",
  ];
  const shown =
    main.length > 8 ? main.toSpliced(4, main.length - 7, "…") : main;
  return [title.join(""), shown.join(" ")];
}

/**
 * @param {Cell} cell
 * @param {Score["value"]} [value] The position's, if it is proven.
 */
export function hintInWords(cell, value) {
  if (value === "loss") return `Hint: ${cell}. Every move loses to best play.`;
  return `Hint: ${cell}${value ? ` ${value}s` : ""}.`;
}
