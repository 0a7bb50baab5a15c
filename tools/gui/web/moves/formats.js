// Side lines in links and in game files. Both are written so that a reader
// who knows nothing of side lines sees the main line. See docs/formats.md.

import { CELLS, SIDE, coordinates } from "./cells.js";
import { sharedMoves } from "./tree.js";

/** @import {Cell, Draft} from "./cells.js" */
/** @import {Study, Tree} from "./tree.js" */

/**
 * @typedef {Study & {warnings?: string[]}} Reading A study whose lines are as
 *     they were written: the back end has yet to judge them.
 */

const VERSION = "2";
const FIELDS = ["start", "moves", "at", "v", "lines", "view"];
const FILE_HEADING = "# Qubic side lines, version";

/** @param {string} version */
function unknownVersion(version) {
  return `The side lines are in version ${version} of their format, and this page reads version ${VERSION}: only the main line is open.`;
}

/** @type {WeakMap<Tree, string>} The address is written again at every step. */
const linesFields = new WeakMap();

/** @param {Tree} tree */
function linesField(tree) {
  const field =
    linesFields.get(tree) ??
    tree
      .slice(1)
      .map((moves, before) => {
        const shared = sharedMoves(moves, tree[before]);
        return `${shared}-${moves.slice(shared).join(".")}`;
      })
      .join("_");
  linesFields.set(tree, field);
  return field;
}

/**
 * Empty for the empty board.
 * @param {Study} study
 */
export function fragmentOf({ start, tree, line, at }) {
  const [main, ...sides] = tree;
  const fields = [
    start && `start=${start.replace(" ", "+")}`,
    main.length > 0 && `moves=${main.join(".")}`,
  ];
  if (sides.length === 0) {
    fields.push(at < main.length && `at=${at}`);
  } else {
    fields.push(`v=${VERSION}`, `lines=${linesField(tree)}`);
    fields.push((line > 0 || at < main.length) && `view=${line}.${at}`);
  }
  const fragment = fields.filter(Boolean).join("&");
  return fragment && `#${fragment}`;
}

/**
 * The same for two studies exactly if they have the same moves.
 * @param {Study} study
 */
export function contentsOf(study) {
  return fragmentOf({ ...study, line: 0, at: Infinity });
}

/**
 * @param {string} fragment
 * @returns {Reading | undefined} Undefined if it is not meant as a link.
 */
export function readFragment(fragment) {
  const cutOffInName = /^#(m|mo|mov|moves?|s|st|sta|start?)$/.test(fragment);
  if (!fragment.includes("=") && !cutOffInName) return undefined;
  const fields = new URLSearchParams(fragment.slice(1));
  const reading = readFields(fragment);
  const strays = [...fields.keys()]
    .filter((name, i, all) => !FIELDS.includes(name) || all.indexOf(name) < i)
    .map((name) => `The link’s “${name}” is unknown or repeated; ignored.`);
  const warnings = [...reading.warnings, ...strays];
  if (!reading.start && reading.tree[0].length === 0 && warnings.length === 0)
    warnings.push("The link holds no moves and no position.");
  return { ...reading, warnings };
}

/** @param {string} fragment */
function readFields(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @type {(text: string | null, separator: string) => string[]} */
  const parts = (text, separator) =>
    text?.split(separator).filter(Boolean) ?? [];
  /** @type {(text: string | null, otherwise: number) => number} */
  const count = (text, otherwise) =>
    /^\d+$/.test(text ?? "") ? Number(text) : otherwise;

  const start = fields.get("start") ?? "";
  const tree = [parts(fields.get("moves"), ".")];
  const version = fields.get("v") || VERSION;
  if (version !== VERSION) {
    const warnings = [unknownVersion(version)];
    return { start, tree, line: 0, at: Infinity, warnings };
  }
  const cutOff =
    [...fields.values()].at(-1) === "" ||
    (fields.has("v") && !fields.has("lines"));
  const warnings = cutOff
    ? [`The link is cut off after “${fragment.split("&").at(-1)}”.`]
    : [];
  for (const text of parts(fields.get("lines"), "_")) {
    const [, shared, rest] = /^(\d+)-(.+)$/.exec(text) ?? [];
    const before = tree[tree.length - 1];
    if (Number(shared) <= before.length) {
      tree.push([...before.slice(0, Number(shared)), ...parts(rest, ".")]);
    } else {
      // Each line builds on the one before, so the rest would be misread.
      warnings.push(
        `The link is damaged at side line ${tree.length}, “${text}”: that and any later ones are left out.`,
      );
      break;
    }
  }
  const [line, at = fields.get("at")] = parts(fields.get("view"), ".");
  const view = { line: count(line, 0), at: count(at, Infinity) };
  return { start, tree, ...view, warnings };
}

/**
 * The first link in a text, whose stray fields the back end has warned of.
 * @param {string} text
 */
export function findLink(text) {
  const found = /#([^\s#]*&)?(start|moves)=[^\s"'>)]*/.exec(text);
  return readFields(found?.[0] ?? "");
}

/**
 * Comments to follow the main line in a game file.
 * @param {Tree} tree
 */
export function sideLineComments([, ...sides]) {
  if (sides.length === 0) return "";
  const lines = sides.map((moves) => `# line ${moves.join(" ")}\n`);
  return `${FILE_HEADING} ${VERSION}\n${lines.join("")}`;
}

/**
 * @param {string} text A game file.
 * @returns {{sides: Cell[][], warnings: string[]}}
 */
export function readSideLines(text) {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const heading = lines.findIndex((line) => line.startsWith(FILE_HEADING));
  if (heading < 0) return { sides: [], warnings: [] };
  const version = lines[heading].slice(FILE_HEADING.length).trim();
  if (version !== VERSION) {
    return { sides: [], warnings: [unknownVersion(version)] };
  }
  const sides = lines
    .slice(heading)
    .filter((line) => line.startsWith("# line "))
    .map((line) => line.split(/\s+/).slice(2));
  return { sides, warnings: [] };
}

/** Without the game. */
export function pageAddress() {
  return location.href.split("#")[0];
}

/**
 * The marks that a study's start names, for a picture of it.
 * @param {string} start One-line notation as the back end writes it, or "".
 * @returns {Draft}
 */
export function marksOf(start) {
  const rows = start.split("/");
  const marks = CELLS.flatMap((cell) => {
    const { layer, row, column } = coordinates(cell);
    const letter = rows[row]?.[layer * SIDE + column];
    return letter === "X" || letter === "O" ? [[cell, letter]] : [];
  });
  return {
    marks: Object.fromEntries(marks),
    mover: start.endsWith("O") ? "O" : "X",
  };
}
