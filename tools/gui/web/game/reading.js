// Finding the game in a file or a pasted text.

import { readGame } from "../knowledge/api.js";
import { sameMoves } from "../moves/cells.js";
import { findLink, pageAddress, readSideLines } from "../moves/formats.js";
import { EMPTY_STUDY, plainStudy } from "../moves/tree.js";

/** @import {Reading} from "../moves/formats.js" */

const MOST_BYTES = 2 ** 20 + 1; // One past the limit earns the usual refusal.

/**
 * @param {string} name For messages.
 * @param {Blob} contents
 * @returns {Promise<Reading>}
 */
export async function readContents(name, contents) {
  if (contents.type.startsWith("image/")) {
    throw new Error(`${name} is a picture; a board or a game must be text.`);
  }
  const bytes = await contents
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch(() => {
      throw new Error(
        `${name} cannot be read. If it is a folder, choose a file in it.`,
      );
    });
  // Links and side lines are ASCII, which this finds in UTF-16 and UTF-32 too.
  const ascii = new Uint8Array(bytes).filter((byte) => byte > 0 && byte < 128);
  const text = new TextDecoder().decode(ascii).trim();
  const link = findLink(text);
  if (link && !/\s/.test(text)) return link;
  if (text === pageAddress()) return EMPTY_STUDY;

  const game = await readGame(name, bytes);
  if (link?.start === game.start && sameMoves(link.tree[0], game.moves)) {
    return link;
  }
  const { sides, warnings } = readSideLines(text);
  return {
    ...plainStudy(game),
    tree: [game.moves, ...game.sides, ...sides],
    warnings: [...game.warnings, ...warnings],
  };
}
