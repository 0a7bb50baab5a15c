// The page's name, its three modes, and what is done with a game as a whole.

import { onPhone } from "../board/geometry.js";
import { helpCommand } from "../dialogs/help.js";
import { offerToOpen } from "../dialogs/opening.js";
import { offerToSave } from "../dialogs/saving.js";
import { reportFailure } from "../knowledge/recovery.js";
import { Course } from "../overlays/course.js";
import { Puzzles } from "../overlays/puzzles.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button } from "../view/parts.js";

/** @import {App} from "../app/app.js" */

const NEXT_THEME = /** @type {const} */ ({
  auto: "light",
  light: "dark",
  dark: "auto",
});

/** @param {App} app */
function drawModes(app) {
  const origin = app.overlay?.origin;
  const trainers = /** @type {const} */ ([
    ["Learn", Course],
    ["Puzzles", Puzzles],
  ]).map(([label, Mode]) => ({
    label,
    pressed: origin?.mode === label,
    run: () => app.cover(origin?.mode === label ? origin : new Mode()),
  }));
  const game = {
    label: "Game",
    title: "Back to your game",
    pressed: !origin?.mode,
    run: () => app.cover(undefined),
  };
  return [game, ...trainers].map((command) => button(command, "plain"));
}

/** @param {App} app */
export const newGameCommand = (app) => ({
  label: "New game",
  short: "New",
  key: !app.overlay || app.overlay.draft ? "N" : undefined,
  primary: true,
  once: true,
  run: () => app.newGame(),
});

/** @param {App} app */
export function drawHeader(app) {
  const { view } = app;
  const { theme } = app.settings;
  const more = {
    label: "Menu",
    icon: "more",
    pressed: view.menu,
    run: () => view.set({ menu: !view.menu }),
  };
  const setUp = () => {
    view.set({ menu: false });
    app.setUp();
  };
  const nextTheme = {
    id: "theme",
    label: `Theme: ${theme}`,
    title: `Theme: ${theme}`,
    icon: "theme",
    run: () => app.set({ theme: NEXT_THEME[theme] }),
  };
  const phone = onPhone();
  const iconic = phone ? "" : "square quiet";
  return html`<header>
    <h1 class="row">
      <img src="icon.svg" alt="" width="26" height="26" /><span>Qubic</span>
    </h1>
    <p id="goal">
      <b>Four in a line wins</b><span>, in one layer or through all four.</span>
    </p>
    <nav aria-label="Mode">${drawModes(app)}</nav>
    ${button(newGameCommand(app))}
    ${phone ? button(more, "square quiet more") : nothing}
    <div
      id="menu"
      class=${phone ? "floating" : "row"}
      ?hidden=${phone && !view.menu}
    >
      ${button({ label: "Set up", run: setUp })}
      ${button({ label: "Open", run: () => offerToOpen(app) })}
      ${button({ label: "Save", run: () => offerToSave(app).catch(reportFailure) })}
      ${button(nextTheme, iconic)} ${button(helpCommand(view), iconic)}
    </div>
    <div class="shade" ?hidden=${!phone || !view.menu} @click=${more.run}></div>
  </header>`;
}
