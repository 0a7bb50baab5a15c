// Games going out: files, notation and links.

import { composeGame, fetchGame } from "./api.js";
import { find, html, onClick, setText } from "./dom.js";
import { fragmentOf, sideLineComments } from "./formats.js";
import { reportFailure } from "./recovery.js";
import { pageAddress } from "./storage.js";
import { plainStudy } from "./tree.js";
import { counted } from "./words.js";

/** @import {Session} from "./session.js" */

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  html("a", { href, download: name }).click();
}

/**
 * What the user sees: the set-up, if there is one, or else the game.
 * @param {Session} session
 */
async function whatIsShown({ settings, study, game, position }) {
  if (settings.draft) {
    const main = await composeGame(settings.draft);
    const note = ["This is the position being set up.", ...main.warnings];
    const study = plainStudy(main);
    return { study, main, position: main.positions[0], note: note.join("\n") };
  }
  const { start, tree, line } = study;
  const main = line === 0 ? game : await fetchGame(start, tree[0]);
  const sides = counted(tree.length - 1, "side line");
  const note = `The game’s file and its link hold the main line and ${sides}.`;
  return { study, main, position, note: tree.length > 1 ? note : "" };
}

/** @param {Session} session */
export function connectSaving(session) {
  const link = find("link", HTMLInputElement);
  const fen = find("fen", HTMLInputElement);
  const files = { game: "", board: "" };

  const offer = async () => {
    const { study, main, position, note } = await whatIsShown(session);
    files.game = main.file + sideLineComments(study.tree);
    files.board = position.file;
    // The bare address would open whichever game its reader played last.
    const fragment =
      fragmentOf(study) || fragmentOf({ ...study, start: position.fen });
    link.value = pageAddress() + fragment;
    fen.value = position.fen;
    setText("save-note", note);
    setText("copied", "");
    find("save-dialog", HTMLDialogElement).showModal();
  };
  onClick("save", () => offer().catch(reportFailure));
  onClick("save-game", () => download("qubic-game.txt", files.game));
  onClick("save-board", () => download("qubic-board.txt", files.board));
  for (const field of [link, fen]) {
    onClick(`copy-${field.id}`, async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        setText("copied", "Copied.");
      } catch {
        setText("copied", "The browser would not copy it: press Ctrl+C.");
      }
    });
  }
}
