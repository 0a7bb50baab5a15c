// Games coming in: files, pasted text, links, and those that the browser keeps.

import { changed } from "../changes.js";
import { readContents, readTyped } from "../game/reading.js";
import { Unreachable } from "../knowledge/api.js";
import { reportFailure } from "../knowledge/recovery.js";
import { keptInWords } from "../knowledge/words.js";
import {
  CELLS,
  SIDE,
  coordinates,
  moverOf,
  sameMoves,
} from "../moves/cells.js";
import { marksOf, readFragment } from "../moves/formats.js";
import { sharedMoves } from "../moves/tree.js";
import { messageOf } from "../notice.js";
import { entries, keyOf } from "../storage/library.js";
import { html } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @import {App} from "../app/app.js" */
/** @import {Cell, Draft} from "../moves/cells.js" */
/** @import {Entry} from "../storage/library.js" */

const WHEN = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** What the dialog holds. The text stays, to be mended after a refusal. */
const form = { text: "", refusal: "" };

/**
 * @param {App} app
 * @param {File | string} source A file, or text that was typed or pasted.
 */
async function open(app, source) {
  try {
    const reading = await (typeof source === "string"
      ? readTyped(source)
      : readContents(source.name, source));
    closeDialog();
    await app.open(reading);
  } catch (error) {
    const inDialog = document.querySelector("dialog[open] #pasted");
    form.refusal = messageOf(error);
    if (!inDialog || error instanceof Unreachable) reportFailure(error);
    changed();
  }
}

/**
 * The four layers in small, two by two.
 * @param {Draft["marks"]} marks
 */
function drawThumbnail(marks) {
  /** @param {Cell} cell */
  const dot = (cell) => {
    const { layer, row, column } = coordinates(cell);
    const corner = (/** @type {number} */ half) => half * (SIDE + 1);
    return `M${corner(layer % 2) + column} ${corner(layer >> 1) + row}h0`;
  };
  /** @param {string | undefined} mark */
  const dots = (mark) =>
    CELLS.filter((cell) => marks[cell] === mark)
      .map(dot)
      .join("");
  return html`<svg class="thumbnail" viewBox="-0.5 -0.5 9 9" aria-hidden="true">
    <path d=${dots(undefined)} />
    <path class="X" d=${dots("X")} />
    <path class="O" d=${dots("O")} />
  </svg>`;
}

/** @param {Entry} entry */
function described({ saved, item }) {
  const [start, tree] =
    "tree" in item ? [marksOf(item.start), item.tree] : [item];
  const [title, contents] = keptInWords(start, tree);
  return { saved, item, start, tree, title, contents };
}

/**
 * Games that would read alike spell out the lines in which they differ.
 * @param {App} app
 * @param {ReturnType<typeof described>} entry
 * @param {ReturnType<typeof described>[]} all
 */
function drawEntry(app, { saved, item, start, tree, title, contents }, all) {
  const twins = all.filter(
    (each) => each.title === title && each.contents === contents,
  );
  const lines = tree?.flatMap((line, index) => {
    if (twins.every((twin) => sameMoves(line, twin.tree?.[index])))
      return index ? [] : contents;
    const from = index && sharedMoves(line, tree[0]);
    const moves = line.slice(from).join(" ");
    return index ? `from move ${from + 1}: ${moves}` : moves;
  });
  const marks = { ...start.marks };
  tree?.[0].forEach(
    (cell, index) => (marks[cell] = moverOf(start.mover, index)),
  );
  const onClick = () => {
    closeDialog();
    return app.open(item);
  };
  return html`<button @click=${onClick}>
    ${drawThumbnail(marks)}
    <span
      ><b>${title}</b> <span>${lines?.join("; ") ?? contents}</span>
      <small>${WHEN.format(saved)}</small></span
    >
  </button>`;
}

/**
 * @param {App} app
 * @param {unknown[]} kept
 */
function drawForm(app, kept) {
  /** @param {{target: HTMLInputElement}} event */
  const onFile = async ({ target }) => {
    const file = target.files?.[0];
    if (file) await open(app, file);
    target.value = "";
  };
  const chooseFile = () => document.getElementById("file")?.click();
  const openText = {
    label: "Open this text",
    primary: true,
    run: () => open(app, form.text),
  };
  /** @param {{target: HTMLTextAreaElement}} event */
  const onInput = ({ target }) => (form.text = target.value);
  return html`<textarea
      id="pasted"
      rows="4"
      spellcheck="false"
      aria-label="Text of a board or a game"
      placeholder="Paste a link, moves such as 000 111, a board or one-line notation"
      .value=${form.text}
      @input=${onInput}
    ></textarea>
    <p id="open-error" role="alert" ?hidden=${!form.refusal}>${form.refusal}</p>
    <div class="row">
      <input id="file" type="file" hidden @change=${onFile} />
      ${button({ label: "Choose a file…", run: chooseFile })}
      ${button(openText)}
    </div>
    <p class="note">Or paste onto the page, or drop a file on it.</p>
    <section class="stack ruled" ?hidden=${kept.length === 0}>
      <h2>Earlier games and set-ups</h2>
      <div id="kept" class="list small">${kept}</div>
    </section>`;
}

/** @param {App} app */
export function offerToOpen(app) {
  const onBoard = keyOf(app.work);
  const kept = entries()
    .filter(({ item }) => keyOf(item) !== onBoard)
    .map(described)
    .map((entry, _, all) => drawEntry(app, entry, all));
  form.refusal = "";
  openDialog(app.view, "Open a board or a game", () => drawForm(app, kept));
  // On a phone this would raise the keyboard over the list.
  if (matchMedia("(hover: hover)").matches) {
    changed(() => document.querySelector("textarea")?.select());
  }
}

/**
 * Takes what is pasted or dropped on the page, and a new address.
 * @param {App} app
 */
export function receiveGames(app) {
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
    closeDialog();
    if (isFile) void open(app, file);
    else if (text) void open(app, text);
    else
      reportFailure(
        "That holds no text and no file, so there is nothing to open.",
      );
  };
  document.addEventListener("paste", receive);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", receive);
  addEventListener("hashchange", ({ newURL }) => {
    const link = readFragment(new URL(newURL).hash);
    if (link) void app.open(link);
  });
}
