// The analysis of the position in words: its verdict and its forced sequence.

import { stepThroughSequence } from "../app/controls.js";
import {
  adviceInWords,
  counted,
  noSequenceInWords,
  resultInWords,
  verdictInWords,
} from "../knowledge/words.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, icon } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Cursor} from "../moves/cursor.js" */

const TALLY = /** @type {const} */ ([
  ["win", "W", "win"],
  ["draw", "D", "draw"],
  ["loss", "L", "lose"],
  ["open", "?", "open"],
]);

/**
 * @param {App} app
 * @param {"analysis" | "markers" | "values" | "sequence"} name
 */
function checkbox(app, name) {
  /** @param {{target: HTMLInputElement}} event */
  const onChange = ({ target }) => app.set({ [name]: target.checked });
  return html`<input
    id="show-${name}"
    type="checkbox"
    role=${name === "analysis" ? "switch" : nothing}
    .checked=${name === "analysis" ? app.analysing : app.settings[name]}
    @change=${onChange}
  />`;
}

/**
 * @param {App} app
 * @param {Cursor} board
 */
function drawSequence(app, board) {
  const sequence = app.sequences.at(board);
  if (typeof sequence === "string") {
    const failed = sequence === "searching" && app.queue.stalled("teacher");
    const text = noSequenceInWords(
      failed ? "unknown" : sequence,
      board.position,
    );
    return html`<p id="sequence-text">${text}</p>`;
  }
  const { first, moves, made } = sequence;
  const length = counted((moves.length + 1) / 2, "move");
  const left = made ? `: ${Math.ceil((moves.length - made) / 2)} to go` : "";
  return html`<p id="sequence-text">
      ${first} has a forced sequence of ${length}${left}.
    </p>
    <div class="row" ?hidden=${app.overlay?.caption}>
      <label>${checkbox(app, "sequence")}Number it</label>
      ${button(stepThroughSequence(app), "small")}
    </div>`;
}

/** @param {Record<"win" | "draw" | "loss" | "open", number>} tally */
function drawTally(tally) {
  return html`<div class="shares" aria-hidden="true">
      ${TALLY.map(([name]) => html`<i class=${name} .style=${`flex-grow: ${tally[name]}`}></i>`)}
    </div>
    <p class="row counts small">
      ${TALLY.map(
        ([name, letter, word]) =>
          html`<span
            ><b class="badge ${name}" aria-hidden="true">${letter}</b
            ><span id="count-${name}">${tally[name]}</span> ${word}</span
          >`,
      )}
    </p>`;
}

/**
 * @param {App} app
 * @param {Cursor} board
 */
function drawFindings(app, board) {
  const { analysis, reasons, queue } = app;
  const { position, replay } = board;
  const findings = analysis.of(position);
  const { score } = findings;
  const busy = queue.busy("analyst");
  let verdict = busy ? "Thinking…" : "No verdict";
  if (score) verdict = verdictInWords(score, position.mover);
  if (position.result) verdict = resultInWords(position.result);
  const certainty = score && (score.value ? "proven" : "estimate");
  const tally = analysis.tally(position);
  const open =
    tally.open + analysis.unsettled(replay) + reasons.unjudged(replay);
  const deepen = {
    id: "deepen",
    label: "Think longer",
    run() {
      analysis.deepen(position);
      queue.retry();
    },
  };
  const offered = !busy && (open > 0 || analysis.unmeasured(position));
  const details = html`${drawTally(tally)}
    <div class="stack ruled">${drawSequence(app, board)}</div>`;
  return html`<div id="findings" class="stack" aria-busy=${busy}>
    <p class="row">
      <strong id="verdict">${verdict}</strong>
      <span id="certainty" class=${certainty ?? nothing} ?hidden=${!certainty}
        >${certainty}</span
      >
    </p>
    <div id="advice" class="row">
      <p id="best" class="note">${adviceInWords(findings, position)}</p>
      ${offered ? button(deepen, "small") : nothing}
    </div>
    ${position.result ? nothing : details}
    <div class="row layers-shown small ruled">
      <label>${checkbox(app, "values")}Values</label>
      <label
        >${checkbox(app, "markers")}${icon("win-marker")}Win
        ${icon("block-marker")}Block ${icon("fork-marker")}Fork</label
      >
    </div>
  </div>`;
}

/** @param {App} app */
export function drawAnalysisPanel(app) {
  const { studied, overlay } = app;
  const invitation = html`<p class="note">
    See which moves win, draw or lose, where the game turned, and why.
  </p>`;
  // A shown line is always analysed, and leaves the setting alone.
  return html`<section id="analysis" class="card">
    <h2>
      <label class="row" title="Analysis (A)"
        >Analysis ${overlay ? nothing : checkbox(app, "analysis")}</label
      >
    </h2>
    ${studied ? drawFindings(app, studied) : invitation}
  </section>`;
}
