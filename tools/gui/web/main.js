// Puts the page together, and redraws it when anything changes.

import { Analysis } from "./analysis.js";
import { AnalysisPanel } from "./analysis_panel.js";
import { fetchSetup } from "./api.js";
import { Cube } from "./cube.js";
import { byId, find, icon, onClick, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { connectFiles } from "./files.js";
import { GamePanel } from "./game_panel.js";
import { Layers } from "./layers.js";
import { notifyError } from "./notice.js";
import { Opponent } from "./opponent.js";
import { gameScene } from "./scene.js";
import { Sequences } from "./sequences.js";
import { Session } from "./session.js";
import { connectShortcuts } from "./shortcuts.js";
import { counted } from "./words.js";

/** @import {Setup} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {BoardEvents} from "./scene.js" */

const NEXT_THEME = /** @type {const} */ ({
  auto: "light",
  light: "dark",
  dark: "auto",
});

/**
 * @param {Setup} setup
 * @param {Session} session
 */
function run(setup, session) {
  /** @type {Cell | undefined} */
  let pointed;

  /** @type {BoardEvents} */
  const events = {
    point(cell) {
      if (cell === pointed) return;
      pointed = cell;
      drawBoards();
    },
    choose(cell) {
      const { settings, position } = session;
      if (settings.draft) editor.paint(cell);
      else if (position.marks[cell] || position.result) events.point(cell);
      else void session.playAsPerson(cell);
    },
  };

  const opponent = new Opponent(session, update);
  const analysis = new Analysis(session, update);
  const sequences = new Sequences(session, update);
  const layers = new Layers(find("layers", SVGSVGElement), events);
  const cube = new Cube(find("cube", SVGSVGElement), events);
  const editor = new Editor(session, () => layers.focus());
  const gamePanel = new GamePanel(session, opponent, setup, events.point);
  const analysisPanel = new AnalysisPanel(session, analysis, sequences);

  function drawBoards() {
    const scene =
      editor.scene ??
      gameScene(session, analysis, sequences.current, opponent.hint?.cell);
    const lines = setup.lines.filter((line) => line.includes(pointed ?? ""));
    layers.draw(scene, { cell: pointed, lines });
    cube.draw(scene, { cell: pointed, lines });
    setText(
      "cube-note",
      pointed
        ? `${pointed} lies on ${counted(lines.length, "line")}`
        : "Drag to turn",
    );
  }

  function update() {
    opponent.update();
    analysis.update();
    sequences.update();
    const { theme, analysis: analysing } = session.settings;
    document.documentElement.dataset.theme = theme;
    byId("theme").title = `Theme: ${theme}`;
    byId("theme").ariaLabel = `Theme: ${theme}`;
    editor.draw();
    analysisPanel.draw();
    gamePanel.draw(analysing ? analysis.mistakes() : []);
    drawBoards();
  }

  setText("engine-name", setup.engine);
  onClick("cube-reset", () => cube.reset());
  onClick("help", () => find("help-dialog", HTMLDialogElement).showModal());
  onClick("theme", () => {
    session.set({ theme: NEXT_THEME[session.settings.theme] });
  });
  connectFiles(session);
  connectShortcuts((cell) => layers.focus(cell));
  document.addEventListener("visibilitychange", update);
  session.addEventListener("change", update);
  session.set();
}

for (const slot of document.querySelectorAll("[data-icon]")) {
  slot.replaceWith(icon(slot.getAttribute("data-icon") ?? ""));
}
try {
  run(...(await Promise.all([fetchSetup(), Session.restore()])));
  document.body.classList.add("ready");
} catch (error) {
  notifyError(error);
}
