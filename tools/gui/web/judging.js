// Having the back end judge a study that came from outside.

import { fetchGame } from "./api.js";
import { messageOf } from "./notice.js";
import { lineThrough, treeOf } from "./tree.js";

/** @import {Reading} from "./formats.js" */

const MOST_LINES = 2000;
const MOST_WARNINGS = 25;

/**
 * Leaves out the moves that cannot be played, with a warning for each.
 * @param {Reading} reading
 * @returns {Promise<Reading>}
 */
export async function judge({ start, tree, line, at, warnings: given = [] }) {
  const main = await fetchGame(start, tree[0]);
  const warnings = [...given, ...main.warnings];
  const lines = [main.moves];
  for (const moves of tree.slice(1, MOST_LINES + 1)) {
    const name = `Side line ${lines.length}`;
    const side = await fetchGame(start, moves).catch((error) => {
      throw new Error(`${name}: ${messageOf(error)}`);
    });
    warnings.push(...side.warnings.map((text) => `${name}: ${text}`));
    lines.push(side.moves);
  }
  const more = warnings.splice(MOST_WARNINGS).length;
  if (more > 0) warnings.push(`and ${more} more`);
  if (lines.length < tree.length) {
    warnings.push(`Only the first ${MOST_LINES} side lines are open.`);
  }
  const judged = treeOf(lines);
  const followed = lineThrough(judged, lines[line] ?? []);
  return { start: main.start, tree: judged, line: followed, at, warnings };
}
