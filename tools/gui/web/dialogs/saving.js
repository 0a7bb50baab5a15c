// Games going out: files, notation and links.

import { changed } from "../changes.js";
import { ask, fetchReplay } from "../knowledge/api.js";
import { counted } from "../knowledge/words.js";
import { fragmentOf, pageAddress, sideLineComments } from "../moves/formats.js";
import { plainStudy } from "../moves/tree.js";
import { html } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";
import { openDialog } from "./dialog.js";

/** @import {App} from "../app/app.js" */

const OWN_MACHINE = /^(127(\.\d+){3}|(.+\.)?localhost|\[::1\])$/;

/**
 * @param {string} download The file's name.
 * @param {string} text
 */
function saveFile(download, text) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

/**
 * The game; or a set-up, as the game that it would begin.
 * @param {App} app
 */
async function whatIsSaved({ overlay, game }) {
  if (overlay?.draft) {
    const main = await ask("compose", overlay.draft);
    const notes = ["This is the position being set up.", ...main.warnings];
    return {
      study: plainStudy(main),
      main,
      position: main.positions[0],
      notes,
    };
  }
  const { study, position, replay } = game;
  const { start, tree, line } = study;
  const main = line === 0 ? replay : await fetchReplay(start, tree[0]);
  const notes = overlay
    ? ["This is your game, and not what the board now shows."]
    : [];
  if (tree.length > 1) {
    const sides = counted(tree.length - 1, "side line");
    notes.push(`The game’s file and its link hold the main line and ${sides}.`);
  }
  return { study, main, position, notes };
}

/** @param {App} app */
export async function offerToSave(app) {
  const { study, main, position, notes } = await whatIsSaved(app);
  // The bare address would open whichever game its reader played last.
  const fragment =
    fragmentOf(study) || fragmentOf({ ...study, start: position.fen });
  let copied = "";

  /** @type {(id: string, label: string, what: string, value: string) => unknown} */
  const drawField = (id, label, what, value) => {
    const run = async () => {
      try {
        await navigator.clipboard.writeText(value);
        copied = `Copied the ${what}.`;
      } catch {
        copied =
          "The browser would not copy it: select it and copy it yourself.";
      }
      changed();
    };
    /** @param {{target: HTMLInputElement}} event */
    const select = ({ target }) => target.select();
    return html`<label for=${id} class="note">${label}</label>
      <div class="row">
        <input id=${id} type="text" readonly .value=${value} @focus=${select} />
        <button aria-label="Copy the ${what}" @click=${run}>Copy</button>
      </div>`;
  };
  const saveGame = {
    label: "Save the game",
    primary: true,
    run: () =>
      saveFile("qubic-game.txt", main.file + sideLineComments(study.tree)),
  };
  const saveBoard = {
    label: "Save this board",
    run: () => saveFile("qubic-board.txt", position.file),
  };
  const drawForm = () =>
    html`<div id="save-note" ?hidden=${notes.length === 0}>
        ${notes.map((note) => html`<p>${note}</p>`)}
      </div>
      <div class="toolbar">${button(saveGame)} ${button(saveBoard)}</div>
      ${drawField("link", "A link that restores the game", "link", pageAddress() + fragment)}
      <p
        id="link-warning"
        class="small"
        ?hidden=${!OWN_MACHINE.test(location.hostname)}
      >
        This link opens only on this computer. Someone else can paste it into
        Open on their own Qubic board.
      </p>
      ${drawField("fen", "This board in one-line notation", "notation", position.fen)}
      <p id="copied" class="note" role="status">${copied}</p>`;
  openDialog(app.view, "Save and share", drawForm);
}
