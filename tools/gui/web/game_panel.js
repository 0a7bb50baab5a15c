// The controls of a game: whose turn it is, who plays, and the list of moves.

import { PLAYERS } from "./cells.js";
import {
  byId,
  dataAt,
  fill,
  find,
  html,
  icon,
  onClick,
  patch,
  setEnabled,
  setText,
} from "./dom.js";
import { TOP_LEVEL } from "./opponent.js";
import { hintInWords, lineInWords, resultInWords } from "./words.js";

/** @import {Mistake} from "./analysis.js" */
/** @import {Setup} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Opponent} from "./opponent.js" */
/** @import {Session} from "./session.js" */

const PERSON = "person";

/** @type {Record<number, string | undefined>} */
const LEVEL_NOTES = { 0: " (beginner)", [TOP_LEVEL]: " (full strength)" };

/** @param {Setup} setup */
function playerChoices({ engine, levels }) {
  const engines = levels
    ? Array.from(
        { length: TOP_LEVEL + 1 },
        (_, level) =>
          new Option(`Level ${level}${LEVEL_NOTES[level] ?? ""}`, `${level}`),
      )
    : [new Option(engine, `${TOP_LEVEL}`)];
  return [
    new Option("Person", PERSON),
    html("optgroup", { label: engine }, ...engines),
  ];
}

export class GamePanel {
  #session;
  #opponent;
  #hasLevels;
  #scrolledTo = "";

  /**
   * @param {Session} session
   * @param {Opponent} opponent
   * @param {Setup} setup
   * @param {(cell: Cell | undefined) => void} point
   */
  constructor(session, opponent, setup, point) {
    this.#session = session;
    this.#opponent = opponent;
    this.#hasLevels = setup.levels;
    for (const player of PLAYERS) {
      const select = find(`player-${player}`, HTMLSelectElement);
      fill(select, ...playerChoices(setup));
      select.addEventListener("change", () => {
        const level = select.value === PERSON ? null : Number(select.value);
        const levels = { ...session.settings.levels, [player]: level };
        session.set({ levels, paused: false });
      });
    }
    const time = find("time", HTMLSelectElement);
    time.addEventListener("change", () => {
      session.set({ milliseconds: Number(time.value) });
    });
    onClick("swap", () => {
      const { X, O } = session.settings.levels;
      session.set({ levels: { X: O, O: X }, paused: false });
    });
    onClick("pause", () => this.#togglePause());
    onClick("hint", () => opponent.askHint());
    onClick("undo", () => session.turn(-1));
    onClick("redo", () => session.turn(1));
    onClick("first", () => session.go(() => 0));
    onClick("back", () => session.go((at) => at - 1));
    onClick("forward", () => session.go((at) => at + 1));
    onClick("latest", () => session.go(() => Infinity));
    onClick("new", () => session.newGame());
    byId("shelved").addEventListener("click", (event) => {
      const line = session.settings.shelf[Number(dataAt(event, "line"))];
      if (line) void session.revisit(line);
    });

    const list = byId("moves");
    list.addEventListener("click", (event) => {
      const at = dataAt(event, "at");
      if (at) void session.go(() => Number(at));
    });
    list.addEventListener("pointerover", (event) => {
      point(dataAt(event, "move"));
    });
    list.addEventListener("pointerleave", () => point(undefined));
  }

  /** Whether the engine would move, were it not held up. */
  get #waiting() {
    const { position, settings, engineToMove } = this.#session;
    if (position.result || settings.levels[position.mover] === null) {
      return false;
    }
    return !engineToMove || this.#opponent.thinker.stalled;
  }

  async #togglePause() {
    const session = this.#session;
    if (!this.#waiting) return session.set({ paused: true });
    await session.cutHere();
    session.set({ paused: false });
    this.#opponent.thinker.retry();
  }

  /** @param {Mistake[]} mistakes */
  draw(mistakes) {
    this.#drawStatus();
    this.#drawControls();
    this.#drawShelf();
    this.#drawMoves(new Set(mistakes.map(({ number }) => number)));
  }

  #drawStatus() {
    const { position, played, engineToMove, game, at } = this.#session;
    const { mover, result } = position;
    const { hint, thinker } = this.#opponent;
    const thinking = engineToMove && !thinker.stalled;
    const turn = thinking ? `${mover} is thinking` : `${mover} to move`;
    setText("status", result ? resultInWords(result) : turn);
    const shown = result ?? mover;
    fill(byId("status-mark"), (shown === "X" || shown === "O") && icon(shown));
    byId("turn").classList.toggle("thinking", thinker.busy);

    let detail = "";
    if (at > 0) {
      detail = `${game.positions[at - 1].mover} played ${played.at(-1)}`;
    }
    if (hint && thinker.busy) detail = "Looking for a hint…";
    if (hint?.cell) {
      detail = hintInWords(hint.cell, hint.score?.value);
    }
    setText("detail", detail);
  }

  #drawControls() {
    const { settings, at, atEnd, position, engineToMove } = this.#session;
    for (const player of PLAYERS) {
      const level = settings.levels[player];
      const choice = this.#hasLevels ? level : TOP_LEVEL;
      const select = find(`player-${player}`, HTMLSelectElement);
      const value = level === null ? PERSON : `${choice}`;
      if (select.value !== value) select.value = value;
    }
    const time = find("time", HTMLSelectElement);
    if (time.value !== `${settings.milliseconds}`) {
      time.value = `${settings.milliseconds}`;
    }
    for (const id of ["undo", "first", "back"]) setEnabled(id, at > 0);
    for (const id of ["redo", "forward", "latest"]) setEnabled(id, !atEnd);
    setEnabled("hint", !position.result && !engineToMove);
    const enginesOnly = PLAYERS.every((side) => settings.levels[side] !== null);
    byId("pause").hidden = !this.#waiting && !(enginesOnly && engineToMove);
    setText("pause", this.#waiting ? "Let the engine move" : "Pause");
  }

  #drawShelf() {
    const { settings, game } = this.#session;
    byId("shelf").hidden = settings.shelf.length === 0;
    setText(
      "shelf-title",
      `Earlier games and lines (${settings.shelf.length})`,
    );
    patch(
      byId("shelved"),
      settings.shelf.map((line, index) =>
        html(
          "button",
          { class: "small", "data-line": index },
          lineInWords(line, game),
        ),
      ),
    );
  }

  /** @param {Set<number>} mistakes */
  #drawMoves(mistakes) {
    const { game, at } = this.#session;
    const list = byId("moves");
    const buttons = game.moves.map((move, index) => {
      const number = index + 1;
      const { mover } = game.positions[index];
      const mistake = mistakes.has(number);
      return html(
        "button",
        {
          type: "button",
          tabindex: number === Math.max(at, 1) ? 0 : -1,
          "data-at": number,
          "data-move": move,
          "aria-current": number === at || undefined,
          "aria-label": `Move ${number}, ${mover} ${move}${mistake ? ", a mistake" : ""}`,
        },
        html("small", {}, `${number}`),
        icon(mover),
        move,
        mistake && html("b", {}, "??"),
      );
    });
    const focused = list.contains(document.activeElement);
    patch(list, buttons);

    const current = list.children[Math.max(at - 1, 0)];
    const place = `${at} of ${game.moves.length} in ${list.clientHeight}`;
    if (current instanceof HTMLElement && place !== this.#scrolledTo) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
      if (focused) current.focus({ preventScroll: true });
    }
    this.#scrolledTo = place;
  }
}
