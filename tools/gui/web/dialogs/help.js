// The rules, the signs and the keys.

import { html } from "../vendor/lit-html.js";
import { icon } from "../view/parts.js";
import { openDialog } from "./dialog.js";

/** @import {Command} from "../view/commands.js" */
/** @import {View} from "../view/view.js" */

const KEYS = [
  ["3 0 3", "Go to that cell; arrows, PgUp and PgDn move on"],
  ["Enter", "Play there"],
  ["U R H", "Undo, redo, hint"],
  [", .", "Step through the game; also Home and End"],
  ["M", "Back to the main line, or from a line that is shown"],
  ["A S", "Analysis; step through a forced sequence"],
  ["N P", "New game or next puzzle; pause or resume the engine"],
];

function drawHelp() {
  const keys = KEYS.map(
    ([names, action]) =>
      html`<dt>${names.split(" ").map((name) => html`<kbd>${name}</kbd>`)}</dt>
        <dd>${action}</dd>`,
  );
  return html`<p>
      A line may lie in one layer or run through all four, straight or
      diagonally. Point at a cell, or tap it once, to see its lines; on a phone,
      cells with the same letter make a line with it. A cell’s name is its
      layer, row and column, each from 0 to 3. Learn is a short course in the
      game.
    </p>
    <p>
      Undo takes back any change to your game, and the arrows only look through
      it. A move that you replace stays under Moves as a side line. Earlier
      games are under Open.
    </p>
    <dl>
      <dt>${icon("win-marker")}</dt>
      <dd>Completes a line</dd>
      <dt>${icon("block-marker")}</dt>
      <dd>A threat: the opponent would complete a line here</dd>
      <dt>${icon("fork-marker")}</dt>
      <dd>
        A fork: makes two threats with one move. A forced sequence is a run of
        threats, each of which must be blocked, that ends in a fork
      </dd>
      <dt>
        <b class="badge win">W</b><b class="badge draw">D</b
        ><b class="badge loss">L</b>
      </dt>
      <dd>
        Proven to win, draw or lose. W4 wins in exactly 4 moves against the best
        defence, W≤4 in at most 4, and W≥4 in at least 4
      </dd>
      <dt><b>??</b> <b>?!</b></dt>
      <dd>
        Threw away a win or a draw; won more slowly or lost sooner than it had
        to
      </dd>
      <dt><i>+0.4?</i></dt>
      <dd>Only an estimate, for the player to move</dd>
    </dl>
    <h2>Keys</h2>
    <dl>${keys}</dl>`;
}

/** @type {(view: View) => Command} */
export function helpCommand(view) {
  const run = () => openDialog(view, "Four in a line wins", drawHelp);
  return { id: "help", label: "Help", key: "?", icon: "help", run };
}
