// The reasons for one move's verdict, each with a line to step through.

import { startsWith } from "../moves/cells.js";
import { html } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Reason} from "../knowledge/api.js" */
/** @import {Cursor} from "../moves/cursor.js" */
/** @import {Command} from "../view/commands.js" */

/** @typedef {{title: string, mark?: string, text: string, offers: Command[]}} Card */

/** @type {Record<string, string | undefined>} By the kind of reason. */
const LINE_NAMES = {
  missed_win: "The missed win",
  missed_sequence: "The missed win",
  missed_block: "What follows",
  allows: "What follows",
  loses: "How it loses",
  gives_up_win: "The defence",
  better: "A better move",
  slower_win: "The faster win",
  shorter_loss: "The longer defence",
};

/**
 * Leaves out a line that only begins an earlier one.
 * @param {Reason[]} reasons
 */
function withOwnLines(reasons) {
  return reasons.filter(
    ({ line }, index) =>
      line.length > 0 &&
      !reasons.slice(0, index).some((each) => startsWith(each.line, line)),
  );
}

/**
 * @param {Cursor} board
 * @param {number} number
 */
function moveTitle({ replay: { positions, moves } }, number) {
  return `Move ${number}: ${positions[number - 1].mover} ${moves[number - 1]}`;
}

/**
 * @param {App} app
 * @param {Cursor} board
 * @returns {Card}
 */
function reasonsCard(app, board) {
  const { explainedMove, queue, turningPoint } = app;
  if (explainedMove === 0) {
    const text = "Make a move, or go to one, to see what it does.";
    return { title: "Why", text, offers: [] };
  }
  const title = moveTitle(board, explainedMove);
  const {
    reasons = [],
    mistake,
    lostTime,
  } = app.reasons.of(board.replay, explainedMove) ?? {};
  const shown = reasons.filter(({ kind }) => kind !== "unsettled");
  const working = queue.busy("teacher") || queue.busy("analyst");
  const none = working
    ? "Looking for the reason…"
    : "No reason was found in time.";
  const text = shown.map((reason) => reason.text).join(" ") || none;
  const offers = withOwnLines(shown).map(({ kind, line, text }) => {
    const label = LINE_NAMES[kind] ?? "The line";
    const caption = {
      title: label,
      text: `${title}. ${text}`,
      from: explainedMove - 1,
    };
    return { label, run: () => app.showLine(line, caption) };
  });
  let mark = lostTime ? "?! loses time" : "";
  if (mistake) mark = "?? mistake";
  if (turningPoint) mark = "decided the game";
  return { title, mark, text, offers };
}

/**
 * With analysis off, nothing gives away the move to be found by trying again.
 * @param {App} app
 * @returns {Card}
 */
function cardWithoutAnalysis(app) {
  const { game, turningPoint } = app;
  if (!turningPoint) {
    const run = () => app.set({ analysis: true });
    const text =
      "Analysis tells what each move does, and where the game turned.";
    return { title: "Why", text, offers: [{ label: "Turn on analysis", run }] };
  }
  const others = (app.reasons.turningPoints(game.replay) ?? [])
    .filter((point) => point !== turningPoint)
    .map(({ number }) => ({
      label: `See move ${number}`,
      run: () => game.go(() => number),
    }));
  const run = () => app.showReasons(true);
  return {
    title: moveTitle(game, turningPoint.number),
    text: turningPoint.text,
    offers: [{ label: "Show the reasons", run }, ...others],
  };
}

/**
 * @param {App} app
 * @returns {Card}
 */
function cardOf(app) {
  const { studied, overlay } = app;
  if (!studied) return cardWithoutAnalysis(app);
  const chosen = app.explainedMove > studied.at;
  if (chosen || !overlay?.caption) return reasonsCard(app, studied);
  const { title, text } = overlay.caption;
  return { title, text: `${text} Press › to step through it.`, offers: [] };
}

/** @param {App} app */
export function drawWhyPanel(app) {
  const { title, mark, text, offers } = cardOf(app);
  return html`<section id="why" class="card">
    <div class="heading">
      <h2 id="why-title">${title}</h2>
      <b id="why-mark">${mark}</b>
    </div>
    <p id="why-text" tabindex="0">${text}</p>
    <div id="why-lines">${offers.map((offer) => button(offer, "small"))}</div>
  </section>`;
}
