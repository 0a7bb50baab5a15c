// The reasons for one move's verdict, each with a line to step through.

import { moveInWords } from "../knowledge/words.js";
import { html } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Cursor} from "../moves/cursor.js" */
/** @import {Command} from "../view/commands.js" */

/** @typedef {{title: string, mark?: string, text: string, offers: Command[]}} Card */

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
  const title = moveInWords(board.replay, explainedMove);
  const {
    reasons = [],
    mistake,
    fault,
  } = app.reasons.of(board.replay, explainedMove) ?? {};
  const shown = reasons.filter(({ kind }) => kind !== "unsettled");
  const working = queue.busy("teacher") || queue.busy("analyst");
  const none = working
    ? "Looking for the reason…"
    : "No reason was found in time.";
  const outset = turningPoint && app.reasons.reviewOf(board.replay)?.outset;
  const told = shown.map((reason) => reason.text).join(" ") || none;
  const text = outset ? `${outset} ${told}` : told;
  const offers = shown
    .filter(({ label }) => label)
    .map(({ label, line, text }) => {
      const caption = {
        title: label,
        text: `${title}. ${text}`,
        from: explainedMove - 1,
      };
      return { label, run: () => app.showLine(line, caption) };
    });
  let mark = fault ? "?! loses time" : "";
  if (mistake) mark = "?? mistake";
  if (turningPoint?.kind === "lost") mark = "decided the game";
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
  const review = app.reasons.reviewOf(game.replay);
  const others = (review?.turningPoints ?? [])
    .filter((point) => point !== turningPoint)
    .map(({ number }) => ({
      label: `See move ${number}`,
      run: () => game.go(() => number),
    }));
  const run = () => app.showReasons(true);
  return {
    title: moveInWords(game.replay, turningPoint.number),
    text: `${review?.outset} ${turningPoint.text}`.trim(),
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
  if (app.turningPoint && app.reasons.reviewOf(app.game.replay)?.lostFromStart)
    offers.push({ label: "Try a fair game", run: () => app.fairGame() });
  return html`<section id="why" class="card">
    <div class="row">
      <h2 id="why-title">${title}</h2>
      <b id="why-mark" class="small" data-mark>${mark}</b>
    </div>
    <p id="why-text" tabindex="0">${text}</p>
    <div id="why-lines">${offers.map((offer) => button(offer, "small"))}</div>
  </section>`;
}
