// Finding the game in a file or a pasted text.

import { Unreachable, ask } from "../knowledge/api.js";
import { findLink, pageAddress, readSideLines } from "../moves/formats.js";
import { EMPTY_STUDY } from "../moves/tree.js";

/** @import {Reading} from "../moves/formats.js" */

const MOST_BYTES = 2 ** 20 + 1; // One past the limit earns the usual refusal.

/**
 * @param {string} name For messages.
 * @param {Blob} contents
 * @param {(message: string) => string} reword For those of the back end.
 * @returns {Promise<Reading>}
 */
export async function readContents(
  name,
  contents,
  reword = (message) => message.replace(/^file/, () => name),
) {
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
  // Links and side lines are ASCII, which this finds in UTF-16 too.
  const ascii = new Uint8Array(bytes).filter((byte) => byte > 0 && byte < 128);
  const text = new TextDecoder().decode(ascii).trim();
  if (text === pageAddress()) return EMPTY_STUDY;

  const game = await ask("read", bytes).catch((error) => {
    if (error instanceof Unreachable) throw error;
    throw new Error(reword(error.message), { cause: error });
  });
  // The back end has read a link's main line. The rest is the page's own.
  const link = findLink(game.isLink ? text : "");
  const { sides, warnings } = readSideLines(text);
  return {
    ...link,
    start: game.start,
    tree: [game.moves, ...game.sides, ...link.tree.slice(1), ...sides],
    warnings: [...game.warnings.map(reword), ...link.warnings, ...warnings],
  };
}

/**
 * As readContents(), with sentences in place of messages about a file.
 * @param {string} text
 */
export async function readTyped(text) {
  if (!text.trim()) {
    throw new Error("Type or paste a link, a board, or moves such as 000 111.");
  }
  const hasLines = text.trim().includes("\n");
  /** @param {string} message */
  const sentence = (message) => {
    const [, line, cause] =
      /^file(?::(\d+):\d+)?: (?:error|warning): (.*)/.exec(message) ?? [];
    if (!cause) return message;
    const words = hasLines && line ? `line ${line}: ${cause}` : cause;
    return words[0].toUpperCase() + words.slice(1).replace(/[^?]$/, "$&.");
  };
  return readContents("The text", new Blob([text]), sentence);
}
