// The game's tree of moves: the main line in two columns, and side lines between.

import { moverOf } from "../moves/cells.js";
import { nodeAt, rootOf } from "../moves/tree.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, icon } from "../view/parts.js";

/** @import {App} from "../app/app.js" */
/** @import {Node} from "../moves/tree.js" */

// In a larger tree, a side line shows only its first move until one goes there.
const MOST_MOVES_UNFOLDED = 400;

/** Where the list was last scrolled to, and the move that was last clicked. */
const seen = { place: "", clicked: "" };

/**
 * The first choice at each turn after a move, with the others that were tried.
 * @param {Node} node
 * @returns {Node[][]}
 */
function turnsAfter(node) {
  const choices = [...node.next.values()];
  return choices.length > 0 ? [choices, ...turnsAfter(choices[0])] : [];
}

/** @param {App} app */
function drawTree(app) {
  const { game, view } = app;
  const { tree, replay } = game;
  const root = rootOf(tree);
  const faults = app.analysing ? app.reasons.faults(replay) : [];
  const followed = replay.positions.map((_, at) =>
    nodeAt(tree, replay.moves.slice(0, at)),
  );

  /** @type {(node: Node, aside: boolean) => unknown} */
  const drawMove = (node, aside) => {
    const { line, number } = node;
    const move = line[number - 1];
    const mover = moverOf(replay.positions[0].mover, number - 1);
    const fault = faults.find((each) => followed[each.number] === node);
    const mark = fault && (fault.mistake ? "??" : "?!");
    const label = [
      `Move ${number}, ${mover} ${move}`,
      aside && "in a side line",
      fault && (fault.mistake ? "a mistake" : "loses time"),
    ];
    const onClick = () => {
      const moves = line.slice(0, number);
      seen.clicked = String(moves);
      app.cover(undefined);
      void game.visit(moves);
    };
    /** @param {PointerEvent} event */
    const onPointer = ({ pointerType }) => {
      if (pointerType !== "touch") view.set({ pointed: move });
    };
    return html`<button
      class="plain"
      data-move=${move}
      tabindex=${node === followed[game.at || 1] ? 0 : -1}
      aria-current=${node === followed[game.at] || nothing}
      aria-label=${label.filter(Boolean).join(", ")}
      @click=${onClick}
      @pointerenter=${onPointer}
    >
      <small data-number=${number}></small
      >${icon(mover)}${move}${mark && html`<b data-mark=${mark}>${mark}</b>`}
    </button>`;
  };

  /** @type {(first: Node) => unknown} */
  const drawSideLine = (first) => {
    const entered = followed[first.number] === first;
    const folded =
      !entered && first.size > 0 && root.size > MOST_MOVES_UNFOLDED;
    const rest = folded
      ? html`<span class="note">and ${first.size} more</span>`
      : turnsAfter(first).map(([chief, ...others]) => [
          drawMove(chief, true),
          others.map(drawSideLine),
        ]);
    return html`<div class="side-line">${drawMove(first, true)}${rest}</div>`;
  };

  const items = [];
  const sideLines = [];
  for (const [chief, ...others] of turnsAfter(root)) {
    items.push(drawMove(chief, false));
    sideLines.push(...others.map(drawSideLine));
    if (chief.number % 2 === 0) items.push(sideLines.splice(0));
  }
  return [...items, sideLines];
}

/**
 * The up and down arrows go to the other moves that were tried at this turn.
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function switchBranch({ game, overlay }, event) {
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!direction || overlay || game.at === 0) return;
  event.preventDefault();
  const stem = game.played.slice(0, -1);
  const choices = [...(nodeAt(game.tree, stem)?.next.keys() ?? [])];
  const move = choices[choices.indexOf(game.played[stem.length]) + direction];
  if (move) void game.visit([...stem, move]);
}

/** @param {App} app */
export function drawMoveList(app) {
  const { game, view } = app;
  const disabled = app.overlay !== undefined;
  const onSideLine = !disabled && game.study.line > 0;
  const leave = {
    label: "Back to game",
    title: "Back to the main line",
    key: "M",
    run: () => game.leaveSideLine(),
  };
  const promote = {
    label: "Make main",
    title: "Make this side line the main line",
    run: () => game.makeMain(),
  };
  const remove = {
    label: "Delete",
    title: "Delete this move and those after it",
    disabled: disabled || game.at === 0,
    once: true,
    run: () => game.deleteMove(),
  };
  const invitation = html`<p class="note">
    Moves appear here. Go back and try another at any time: the game is kept.
  </p>`;
  return html`<section id="record" class="card">
    <div class="row">
      <h2>Moves</h2>
      ${onSideLine ? [button(leave, "small"), button(promote, "small quiet")] : nothing}
      ${button(remove, "small quiet")}
    </div>
    <div
      id="moves"
      class="list"
      role="group"
      aria-label="Moves"
      @keydown=${(/** @type {KeyboardEvent} */ event) => switchBranch(app, event)}
      @pointerleave=${() => view.set({ pointed: undefined })}
    >
      ${game.tree[0].length > 0 ? drawTree(app) : invitation}
    </div>
  </section>`;
}

/**
 * Scrolls no further than it takes to show the current move, and not at all if
 * that is under the pointer.
 * @param {App} app
 */
export function revealCurrentMove({ game }) {
  const current = document.querySelector('#moves [tabindex="0"]');
  const list = current?.closest("#moves");
  const path = String(game.played);
  const place = list ? `${path} in ${list.clientHeight}` : "";
  if (place === seen.place) return;
  seen.place = place;
  if (!list || !(current instanceof HTMLElement)) return;
  if (list.contains(document.activeElement))
    current.focus({ preventScroll: true });
  if (path === seen.clicked) return;
  seen.clicked = "";
  const above =
    current.getBoundingClientRect().top - list.getBoundingClientRect().top - 4;
  const below = above + current.offsetHeight + 8 - list.clientHeight;
  list.scrollTop += Math.min(Math.max(0, below), above);
}
