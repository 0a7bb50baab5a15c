// Puts the page together, and redraws it when anything changes.

import { Analysis } from "./analysis.js";
import { AnalysisPanel } from "./analysis_panel.js";
import { fetchSetup } from "./api.js";
import { Cube } from "./cube.js";
import { byId, find, icon, onClick, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { GamePanel } from "./game_panel.js";
import { Layers } from "./layers.js";
import { MoveList } from "./move_list.js";
import { connectOpening } from "./opening.js";
import { Opponent } from "./opponent.js";
import { PuzzlePanel } from "./puzzle_panel.js";
import { Reasons } from "./reasons.js";
import { recovery, reportFailure } from "./recovery.js";
import { connectSaving } from "./saving.js";
import { gameScene } from "./scene.js";
import { Sequences } from "./sequences.js";
import { Session } from "./session.js";
import { connectShortcuts } from "./shortcuts.js";
import { WhyPanel } from "./why_panel.js";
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
  /**
   * A finger cannot point, so its first tap on a cell only shows the lines.
   * @type {{cell: Cell, fen: string} | undefined}
   */
  let tapped;

  /** @type {BoardEvents} */
  const events = {
    point(cell) {
      if (cell === pointed) return;
      pointed = cell;
      drawBoards();
    },
    choose(cell, touched) {
      const { draft, puzzling } = session.settings;
      if (draft && !puzzling) return editor.paint(cell);
      const position = shownPosition();
      if (!position) return;
      const looking = touched && tapped?.cell !== cell;
      tapped = looking ? { cell, fen: position.fen } : undefined;
      if (!looking && !position.marks[cell] && !position.result) {
        if (puzzling) puzzles.play(cell);
        else void session.playAsPerson(cell);
      }
      update();
    },
  };

  const opponent = new Opponent(session, update);
  const analysis = new Analysis(session, update);
  const sequences = new Sequences(session, update);
  const reasons = new Reasons(session, analysis, update);
  const layers = new Layers(find("layers", SVGSVGElement), events);
  const cube = new Cube(find("cube", SVGSVGElement), events);
  const editor = new Editor(session, () => layers.focus());
  const gamePanel = new GamePanel(session, opponent, setup);
  const moveList = new MoveList(session, events.point);
  const analysisPanel = new AnalysisPanel(
    session,
    analysis,
    sequences,
    reasons,
  );
  const why = new WhyPanel(session, analysis, reasons);
  const puzzles = new PuzzlePanel(session, update);

  /** None while setting up. */
  function shownPosition() {
    const { draft, puzzling } = session.settings;
    if (puzzling) return puzzles.position;
    return draft ? undefined : session.position;
  }

  function drawBoards() {
    const scene =
      puzzles.scene ??
      editor.scene ??
      gameScene(
        session,
        analysis,
        why.steps ?? sequences.steps,
        opponent.hint?.cell,
      );
    const cell = pointed ?? tapped?.cell;
    const lines = setup.lines.filter((line) => line.includes(cell ?? ""));
    layers.draw(scene, { cell, lines });
    cube.draw(scene, { cell, lines });
    const count = counted(lines.length, "line");
    setText(
      "cube-note",
      cell ? `${cell} lies on ${count}` : "Drag to turn the cube",
    );
    const playable = cell && scene.placing && !scene.cells[cell].mark;
    const prompt = playable
      ? `Tap ${cell} again to play it`
      : `${cell} lies on ${count}`;
    gamePanel.draw(tapped && prompt);
    puzzles.draw(tapped && prompt);
  }

  function update() {
    if (tapped?.fen !== shownPosition()?.fen) tapped = undefined;
    opponent.update();
    analysis.update();
    sequences.update();
    reasons.update(why.subject);
    const { theme, analysis: analysing } = session.settings;
    document.documentElement.dataset.theme = theme;
    byId("theme").title = `Theme: ${theme}`;
    byId("theme").ariaLabel = `Theme: ${theme}`;
    editor.draw();
    analysisPanel.draw();
    why.draw();
    if (analysing) moveList.draw(analysis.mistakes(), reasons.slips());
    else moveList.draw([], []);
    drawBoards();
  }

  onClick("cube-reset", () => cube.reset());
  onClick("help", () => find("help-dialog", HTMLDialogElement).showModal());
  onClick("theme", () => {
    session.set({ theme: NEXT_THEME[session.settings.theme] });
  });
  connectOpening(session);
  connectSaving(session);
  connectShortcuts((cell) => layers.focus(cell));
  document.addEventListener("visibilitychange", update);
  session.addEventListener("change", update);
  document.body.classList.add("ready");
  session.set();
}

async function start() {
  try {
    run(await fetchSetup(), await Session.restore());
  } catch (error) {
    reportFailure(error);
    recovery.addEventListener("back", start, { once: true });
  }
}

for (const slot of document.querySelectorAll("[data-icon]")) {
  slot.replaceWith(icon(slot.getAttribute("data-icon") ?? ""));
}
await start();
