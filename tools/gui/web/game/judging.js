// Having the back end judge a study that came from outside.

import { Unreachable, fetchReplay } from "../knowledge/api.js";
import { lineThrough, treeOf } from "../moves/tree.js";
import { messageOf, notify } from "../notice.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Reading} from "../moves/formats.js" */

const MOST_LINES = 2000;
const MOST_WARNINGS = 25;
const LINES_AT_ONCE = 6;
const LINES_PER_REPORT = 100;

/**
 * A line that the back end refuses gets no moves, and the other lines are kept.
 * @param {string} start
 * @param {Cell[]} line
 */
async function judgeSideLine(start, line) {
  try {
    const { moves, warnings } = await fetchReplay(start, line);
    return { moves, warnings };
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    const cause = messageOf(error).replace(/^error: /, "");
    return { moves: [], warnings: [`left out, as ${cause}`] };
  }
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
  while (sides.length > 0) {
    const some = sides.splice(0, LINES_AT_ONCE);
    const answers = some.map((moves) => judgeSideLine(start, moves));
    for (const side of await Promise.all(answers)) {
      const name = `Side line ${lines.length}`;
      warnings.push(...side.warnings.map((text) => `${name}: ${text}`));
      lines.push(side.moves);
      if (lines.length % LINES_PER_REPORT === 0) {
        notify(
          "note",
          `Checking side line ${lines.length} of ${tree.length - 1}…`,
        );
      }
    }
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
