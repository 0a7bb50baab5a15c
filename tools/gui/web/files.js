// Games in and out: files, pasted text and links.

import { readGame } from "./api.js";
import { find, html, onClick, setText } from "./dom.js";
import { messageOf, notify } from "./notice.js";
import { fragmentOf } from "./storage.js";

/** @import {Session} from "./session.js" */

const PASTED = "pasted";

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  html("a", { href, download: name }).click();
}

/** @param {Session} session */
function connectOpening(session) {
  const dialog = find("open-dialog", HTMLDialogElement);
  const picker = find("file", HTMLInputElement);
  const pasted = find("pasted", HTMLTextAreaElement);

  /** @type {(name: string, contents: Blob) => Promise<void>} */
  const open = async (name, contents) => {
    try {
      const game = await readGame(name, contents);
      dialog.close();
      await session.study(async () => game);
    } catch (error) {
      if (dialog.open) setText("open-error", messageOf(error));
      else notify("error", messageOf(error));
    }
  };

  onClick("open", () => {
    setText("open-error", "");
    dialog.showModal();
    pasted.select();
  });
  onClick("choose-file", () => picker.click());
  onClick("open-pasted", () => open(PASTED, new Blob([pasted.value])));
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await open(file.name, file);
    picker.value = "";
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (!text || document.querySelector("dialog[open]")) return;
    void open(PASTED, new Blob([text]));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void open(file.name, file);
  });
  window.addEventListener("hashchange", () => session.followLink());
}

/** @param {Session} session */
function connectSaving(session) {
  const dialog = find("save-dialog", HTMLDialogElement);
  const link = find("link", HTMLInputElement);
  const fen = find("fen", HTMLInputElement);

  onClick("save", () => {
    link.value = `${location.origin}/${fragmentOf(session.line)}`;
    fen.value = session.position.fen;
    setText("copied", "");
    dialog.showModal();
  });
  onClick("save-game", () => download("qubic-game.txt", session.game.file));
  onClick("save-board", () => {
    download("qubic-board.txt", session.position.file);
  });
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

/** @param {Session} session */
export function connectFiles(session) {
  connectOpening(session);
  connectSaving(session);
}
