// Games coming in: files, pasted text, links, and those that the browser keeps.

import { readGame } from "./api.js";
import { byId, fill, find, html, onClick, setText } from "./dom.js";
import { findLink, readFragment, readSideLines } from "./formats.js";
import { entries, keyOf } from "./library.js";
import { messageOf, notify } from "./notice.js";
import { backEndIsGone } from "./recovery.js";
import { pageAddress } from "./storage.js";
import { plainStudy } from "./tree.js";
import { keptInWords } from "./words.js";

/** @import {Reading} from "./formats.js" */
/** @import {Session} from "./session.js" */

const PASTED = "pasted";
const MOST_BYTES = 2 ** 20 + 1; // One past the limit earns the usual refusal.
const WHEN = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/**
 * @param {string} name For messages.
 * @param {Blob} contents
 * @returns {Promise<Reading>}
 */
async function read(name, contents) {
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
  if (text === pageAddress()) return plainStudy({ start: "", moves: [] });

  const game = await readGame(name, bytes);
  if (link?.start === game.start && `${link.tree[0]}` === `${game.moves}`) {
    return link;
  }
  const { sides, warnings } = readSideLines(text);
  return {
    ...plainStudy(game),
    tree: [game.moves, ...sides],
    warnings: [...game.warnings, ...warnings],
  };
}

/**
 * @param {Session} session
 * @param {HTMLDialogElement} dialog
 */
function drawLibrary(session, dialog) {
  const onBoard = keyOf(session.settings.draft ?? session.study);
  const buttons = entries()
    .filter(({ key }) => key !== onBoard)
    .map(({ saved, item }) => {
      const button = html(
        "button",
        { type: "button" },
        html("span", {}, keptInWords(item)),
        html("small", {}, WHEN.format(saved || 0)),
      );
      button.addEventListener("click", () => {
        dialog.close();
        void session.open(item);
      });
      return button;
    });
  fill(byId("kept"), ...buttons);
  byId("library").hidden = buttons.length === 0;
}

/** @param {Session} session */
export function connectOpening(session) {
  const dialog = find("open-dialog", HTMLDialogElement);
  const picker = find("file", HTMLInputElement);
  const pasted = find("pasted", HTMLTextAreaElement);

  /** @param {string} message */
  const refuse = (message) => {
    if (dialog.open) setText("open-error", message);
    else notify("error", message);
  };
  /** @type {(name: string, contents: Blob) => Promise<void>} */
  const open = async (name, contents) => {
    try {
      const reading = await read(name, contents);
      dialog.close();
      await session.open(reading);
    } catch (error) {
      refuse(messageOf(error));
      void backEndIsGone();
    }
  };
  /** @param {ClipboardEvent | DragEvent} event */
  const receive = (event) => {
    const data =
      "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
    const file = data?.files[0];
    const text = data?.getData("text/plain");
    // Office programs copy text together with a picture of it.
    const isFile = file && !(text && file.type.startsWith("image/"));
    const inDialog = document.querySelector("dialog[open]");
    if (!isFile && text && inDialog) return;
    event.preventDefault();
    if (inDialog instanceof HTMLDialogElement && !dialog.open) inDialog.close();
    if (isFile) void open(file.name, file);
    else if (text) void open(PASTED, new Blob([text]));
    else refuse("That holds no text and no file, so there is nothing to open.");
  };

  onClick("open", () => {
    setText("open-error", "");
    drawLibrary(session, dialog);
    dialog.showModal();
    // On a phone this would raise the keyboard over the list.
    if (matchMedia("(hover: hover)").matches) pasted.select();
  });
  onClick("choose-file", () => picker.click());
  onClick("open-pasted", () => open(PASTED, new Blob([pasted.value])));
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await open(file.name, file);
    picker.value = "";
  });
  document.addEventListener("paste", receive);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", receive);
  window.addEventListener("hashchange", ({ newURL }) => {
    const link = readFragment(new URL(newURL).hash);
    if (link) void session.open(link);
  });
}
