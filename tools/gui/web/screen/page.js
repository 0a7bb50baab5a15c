// The whole screen, as a function of the page's state. A wide screen shows the
// panels in columns beside the board, and a phone one at a time, under tabs.

import { controlsOf } from "../app/controls.js";
import { drawCube } from "../board/cube.js";
import { onPhone, shortPhone } from "../board/geometry.js";
import { drawLayers } from "../board/layers.js";
import { sceneOf } from "../board/scene.js";
import { counted } from "../knowledge/words.js";
import { dismissNotice, notice } from "../notice.js";
import { drawAnalysisPanel } from "../panels/analysis.js";
import { drawGraphPanel } from "../panels/graph.js";
import { drawMarksPanel } from "../panels/marks.js";
import { drawMoveList, revealCurrentMove } from "../panels/move_list.js";
import { drawPlayersPanel } from "../panels/players.js";
import { drawCatalogue, drawTaskPanel } from "../panels/training.js";
import { drawWhyPanel } from "../panels/why.js";
import { storageFails } from "../storage/areas.js";
import { html, nothing, render } from "../vendor/lit-html.js";
import { button, classes, icon } from "../view/parts.js";
import { CUBE_AT_REST } from "../view/view.js";
import { drawHeader } from "./header.js";

/** @import {App} from "../app/app.js" */
/** @import {Scene} from "../board/scene.js" */
/** @import {Notice} from "../notice.js" */

/**
 * @typedef {object} Panel
 * @property {string} name Of its tab.
 * @property {"above" | "below" | "side" | "none"} place When wide: above or below
 *     the cube, or in the last column.
 * @property {() => unknown} draw
 */

/** @type {Notice} */
const STORAGE_WARNING = {
  kind: "warning",
  text: "This browser’s storage is full or forbidden, so games and progress are not being kept. Use Save to keep your game.",
};

/**
 * @param {App} app
 * @returns {Panel[]} In the order of their tabs.
 */
function panelsOf(app) {
  const { overlay, studied, turningPoint, view } = app;
  const { pickers, catalogue, origin } = overlay ?? {};
  const task = overlay?.task?.(app);
  const analysable = !overlay || overlay.studied;
  /** @type {(name: string, place: Panel["place"], draw: () => unknown) => Panel} */
  const panel = (name, place, draw) => ({ name, place, draw });
  const why = () => drawWhyPanel(app);
  const graph = () => (studied ? drawGraphPanel(app, studied) : why());
  return [
    pickers && panel("Marks", "above", () => drawMarksPanel(pickers)),
    task && panel("Task", "above", () => drawTaskPanel(task)),
    catalogue &&
      panel(catalogue.name, "side", () => drawCatalogue(view, catalogue)),
    !origin && panel("Players", "side", () => drawPlayersPanel(app)),
    analysable && panel("Analysis", "side", () => drawAnalysisPanel(app)),
    !origin && panel("Moves", "side", () => drawMoveList(app)),
    analysable && panel("Why", studied || turningPoint ? "below" : "none", why),
    analysable && panel("Graph", studied ? "below" : "none", graph),
  ].filter((each) => !!each);
}

/**
 * It has a place of its own, so that it hides no hint and no task.
 * @param {App} app
 * @param {Scene} scene
 */
function drawCaption({ view }, { cells, placing, pointed, litLines }) {
  let text =
    view.cube || !onPhone() ? "Drag to turn the cube" : "Four in a line wins.";
  if (pointed) text = `${pointed} is on ${counted(litLines.length, "line")}`;
  const tapped = pointed && pointed === view.tapped?.cell;
  if (tapped && placing && !cells[pointed].mark)
    text += ". Tap again to play it.";
  return html`<p id="caption" class="note ${classes({ tapped })}">${text}</p>`;
}

/**
 * @param {App} app
 * @param {Scene} scene
 */
function drawBoard(app, scene) {
  const { title, detail, sign, mood, offer, tools, steps } = controlsOf(app);
  const { typed, cube } = app.view;
  return html`<section id="board" class="card" aria-label="Board">
    <div id="turn" class=${mood ?? nothing}>
      <span id="sign">${sign && icon(sign)}</span>
      <h2 id="status" aria-live="polite">${title}</h2>
      ${button(offer, "small")}
      <p id="detail" class="note" role="status">${detail}</p>
    </div>
    <div id="stage">
      ${cube && onPhone() ? drawCube(app, scene) : drawLayers(app, scene)}
      <kbd id="typed" role="status" ?hidden=${!typed}
        >${typed && typed.padEnd(3, "_")}</kbd
      >
    </div>
    ${onPhone() ? drawCaption(app, scene) : nothing}
    <div id="tools" class="toolbar">
      ${tools.map((tool) => button(tool))}
      <div id="steps">${steps.map((step) => button(step, "square plain"))}</div>
    </div>
  </section>`;
}

/**
 * A short phone leaves the room to the board: only a task or the marks open
 * unasked, and a tab closes its own panel.
 * @param {App} app
 * @param {Panel[]} panels
 */
function drawTabs({ view }, panels) {
  const closable = shortPhone.matches;
  const unasked =
    !closable || (view.tab !== null && panels[0].place === "above");
  const open =
    panels.find(({ name }) => name.toLowerCase() === view.tab) ??
    (unasked ? panels[0] : undefined);
  const rewind = () => document.querySelector("#panel")?.scrollTo(0, 0);
  const tabs = panels.map(({ name }) => {
    const pressed = name === open?.name;
    const tab = pressed && closable ? null : name.toLowerCase();
    return { label: name, pressed, run: () => view.set({ tab }, rewind) };
  });
  const cube = {
    id: "show-cube",
    label: "Cube",
    pressed: view.cube,
    primary: view.cube,
    run: () => view.set({ cube: !view.cube, angles: CUBE_AT_REST }),
  };
  return html`<div id="tabs" role="group" aria-label="Panels">
      ${tabs.map((tab) => button(tab, "plain"))} ${button(cube)}
    </div>
    <div
      id="panel"
      role="group"
      aria-label=${open?.name}
      tabindex="0"
      ?hidden=${!open}
    >
      ${open?.draw()}
    </div>`;
}

/**
 * @param {App} app
 * @param {Panel[]} panels
 * @param {Scene} scene
 */
function drawColumns(app, panels, scene) {
  /** @param {Panel["place"]} wanted */
  const at = (wanted) =>
    panels.filter(({ place }) => place === wanted).map(({ draw }) => draw());
  const reset = {
    id: "cube-reset",
    label: "Reset view",
    run: () => app.view.set({ angles: CUBE_AT_REST }),
  };
  const side = at("side");
  return html`<div id="columns" class="stack">
    <div class="stack column">
      ${at("above")}
      <section id="space" class="card" aria-label="Cube">
        <div class="row">
          ${drawCaption(app, scene)} ${button(reset, "quiet small")}
        </div>
        ${drawCube(app, scene)}
      </section>
      ${at("below")}
    </div>
    ${side.length > 0 ? html`<div id="side" class="stack column">${side}</div>` : nothing}
  </div>`;
}

/**
 * @param {string} id
 * @param {Notice} message
 * @param {() => void} dismiss
 */
function drawNotice(id, { kind, text, action }, dismiss) {
  const act = action && {
    label: action.label,
    run() {
      dismiss();
      action.run();
    },
  };
  return html`<div id=${id} class="notice floating row ${kind}">
    <p tabindex="0">${text}</p>
    ${button(act)}
    ${button({ label: "Dismiss", icon: "close", run: dismiss }, "square quiet")}
  </div>`;
}

/** @param {App} app */
function drawApp(app) {
  const scene = sceneOf(app);
  const panels = panelsOf(app);
  return html`${drawHeader(app)}
    <main>
      ${drawBoard(app, scene)}
      ${onPhone() ? drawTabs(app, panels) : drawColumns(app, panels, scene)}
    </main>
    ${app.view.dialog?.()}`;
}

/** @param {App | undefined} app None while the back end does not answer. */
export function drawPage(app) {
  const warns = app && storageFails() && !app.view.warnedOfStorage;
  const heed = () => app?.view.set({ warnedOfStorage: true });
  render(
    html`${app && drawApp(app)}
      <div id="notices" role="alert">
        ${warns ? drawNotice("storage-warning", STORAGE_WARNING, heed) : nothing}
        ${notice && drawNotice("notice", notice, dismissNotice)}
      </div>`,
    document.body,
  );
  if (!app) return;
  document.documentElement.dataset.theme = app.settings.theme;
  document.body.classList.add("ready");
  revealCurrentMove(app);
}
