// Who plays each side, and the offer of a fair game.

import { TOP_LEVEL } from "../game/opponent.js";
import { html } from "../vendor/lit-html.js";
import { button, icon, menu } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Player} from "../moves/cells.js" */

const PERSON = "person";

const LEVELS = [
  ["", `Engine: 0 is a beginner, ${TOP_LEVEL} full strength`],
  ...Array.from({ length: TOP_LEVEL + 1 }, (_, n) => [`${n}`, `Level ${n}`]),
];

const TIMES = [
  ["100", "0.1 s"],
  ["1000", "1 s"],
  ["3000", "3 s"],
  ["10000", "10 s"],
  ["60000", "1 min"],
];

/**
 * @param {App} app
 * @param {Player} player
 */
function drawPlayer({ setup, settings, game }, player) {
  const level = settings.levels[player];
  const engines = setup.levels ? LEVELS : [[`${TOP_LEVEL}`, setup.engine]];
  const chosen =
    level === null ? PERSON : `${setup.levels ? level : TOP_LEVEL}`;
  /** @param {string} value */
  const choose = (value) =>
    game.setPlayers({
      ...settings.levels,
      [player]: value === PERSON ? null : Number(value),
    });
  return [
    icon(player),
    menu(
      `player-${player}`,
      `Who plays ${player}`,
      [[PERSON, "Person"], ...engines],
      chosen,
      choose,
    ),
  ];
}

/** @param {App} app */
export function drawPlayersPanel(app) {
  const { levels, milliseconds } = app.settings;
  const swap = {
    label: "Swap sides",
    title: "Swap sides",
    icon: "swap",
    run: () => app.game.setPlayers({ X: levels.O, O: levels.X }),
  };
  const fair = {
    label: "Fair game",
    title:
      "From the empty board X can always win. This starts from a drawn opening.",
    once: true,
    run: () => app.fairGame(),
  };
  /** @param {string} value */
  const setTime = (value) => app.set({ milliseconds: Number(value) });
  return html`<section id="players" class="card">
    <div class="row">
      <h2>Players</h2>
      ${button(fair, "small")}
      <label class="note"
        >Time
        ${menu("time", "Time for each of the engine’s moves", TIMES, `${milliseconds}`, setTime)}</label
      >
    </div>
    <div class="sides">
      ${drawPlayer(app, "X")} ${button(swap, "square quiet")}
      ${drawPlayer(app, "O")}
    </div>
  </section>`;
}
