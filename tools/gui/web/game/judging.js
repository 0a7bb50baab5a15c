// Having the back end judge a study that came from outside.

import { ask, fetchReplay } from "../knowledge/api.js";
import { lineThrough, treeOf } from "../moves/tree.js";

/** @import {JudgedLine} from "../knowledge/api.js" */
/** @import {Cell} from "../moves/cells.js" */
/** @import {Reading} from "../moves/formats.js" */

const MOST_LINES = 2000;
const MOST_WARNINGS = 25;
const MOST_BYTES = 16_384; // The back end takes no longer request.

/**
 * A line that is too long gets no moves, and the other lines are kept.
 * @param {string} start
 * @param {Cell[][]} lines
 * @returns {Promise<JudgedLine[]>}
 */
async function judgeSideLines(start, lines) {
  if (lines.length === 0) return [];
  if (new Blob([JSON.stringify({ start, lines })]).size <= MOST_BYTES)
    return ask("lines", { start, lines });
  if (lines.length === 1)
    return [{ moves: [], warnings: ["left out, as it is too long"] }];
  const half = lines.length >> 1;
  const first = await judgeSideLines(start, lines.slice(0, half));
  return [...first, ...(await judgeSideLines(start, lines.slice(half)))];
}

/**
 * Leaves out the moves that cannot be played, with a warning for each. Throws
 * if that leaves nothing of a game.
 * @param {Reading} reading
 * @returns {Promise<Reading>}
 */
export async function judge({ start, tree, line, at, warnings: given = [] }) {
  const main = await fetchReplay(start, tree[0]);
  const warnings = [...given, ...main.warnings];
  const lines = [main.moves];
  const sides = tree.slice(1, MOST_LINES + 1);
  for (const side of await judgeSideLines(start, sides)) {
    const name = `Side line ${lines.length}`;
    warnings.push(...side.warnings.map((text) => `${name}: ${text}`));
    lines.push(side.moves);
  }
  const more = warnings.splice(MOST_WARNINGS).length;
  if (more > 0) warnings.push(`and ${more} more`);
  if (lines.length < tree.length) {
    warnings.push(`Only the first ${MOST_LINES} side lines are open.`);
  }
  const judged = treeOf(lines);
  if (!start && judged[0].length === 0 && warnings.length > 0) {
    const refusal = "That has no move that can be played, so your game stays.";
    throw new Error([refusal, ...warnings].join("\n"));
  }
  const followed = lineThrough(judged, lines[line] ?? []);
  return { start: main.start, tree: judged, line: followed, at, warnings };
}
