// Finding the game in a file or a pasted text.

import { Unreachable, readGame } from "../knowledge/api.js";
import { findLink, pageAddress, readSideLines } from "../moves/formats.js";
import { EMPTY_STUDY, plainStudy } from "../moves/tree.js";
import { messageOf } from "../notice.js";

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
  // Links and side lines are ASCII, which this finds in UTF-16 too.
  const ascii = new Uint8Array(bytes).filter((byte) => byte > 0 && byte < 128);
  const text = new TextDecoder().decode(ascii).trim();
  if (text === pageAddress()) return EMPTY_STUDY;

  const game = await readGame(name, bytes);
  // The back end has read a link's main line. The rest is the page's own.
  const link = game.isLink && findLink(text);
  if (link) {
    const tree = link.tree.with(0, game.moves);
    const warnings = [...game.warnings, ...(link.warnings ?? [])];
    return { ...link, start: game.start, tree, warnings };
  }
  const { sides, warnings } = readSideLines(text);
  return {
    ...plainStudy(game),
    tree: [game.moves, ...game.sides, ...sides],
    warnings: [...game.warnings, ...warnings],
  };
}

/**
 * As readContents(), with sentences in place of messages about a file.
 * @param {string} text
 * @returns {Promise<Reading>}
 */
export async function readTyped(text) {
  if (!text.trim()) {
    throw new Error("Type or paste a link, a board, or moves such as 000 111.");
  }
  const hasLines = text.trim().includes("\n");
  /** @param {string} message */
  const sentence = (message) => {
    const [, line, cause] =
      /^typed(?::(\d+):\d+)?: (?:error|warning): (.*)/.exec(message) ?? [];
    if (!cause) return message;
    const words = hasLines && line ? `line ${line}: ${cause}` : cause;
    return words[0].toUpperCase() + words.slice(1).replace(/[^?]$/, "$&.");
  };
  try {
    const reading = await readContents("typed", new Blob([text]));
    return { ...reading, warnings: reading.warnings?.map(sentence) };
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    throw new Error(sentence(messageOf(error)), { cause: error });
  }
}
