// The controls of a game: whose turn it is, who plays, and stepping.

import { PLAYERS } from "./cells.js";
import {
  byId,
  fill,
  find,
  html,
  icon,
  onClick,
  setEnabled,
  setText,
} from "./dom.js";
import { TOP_LEVEL } from "./opponent.js";
import { hintInWords, resultInWords } from "./words.js";

/** @import {Setup} from "./api.js" */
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

  /**
   * @param {Session} session
   * @param {Opponent} opponent
   * @param {Setup} setup
   */
  constructor(session, opponent, setup) {
    this.#session = session;
    this.#opponent = opponent;
    this.#hasLevels = setup.levels;
    for (const player of PLAYERS) {
      const select = find(`player-${player}`, HTMLSelectElement);
      fill(select, ...playerChoices(setup));
      select.addEventListener("change", () => {
        const level = select.value === PERSON ? null : Number(select.value);
        session.seat({ ...session.settings.levels, [player]: level });
      });
    }
    const time = find("time", HTMLSelectElement);
    time.addEventListener("change", () => {
      session.set({ milliseconds: Number(time.value) });
    });
    onClick("swap", () => {
      const { X, O } = session.settings.levels;
      session.seat({ X: O, O: X });
    });
    onClick("pause", () => this.#togglePause());
    onClick("hint", () => opponent.askHint());
    const steps = {
      undo: () => session.turn(-1),
      redo: () => session.turn(1),
      first: () => session.go(() => 0),
      back: () => session.go((at) => at - 1),
      forward: () => session.go((at) => at + 1),
      latest: () => session.go(() => Infinity),
    };
    // Even when greyed: a change that is still on its way may give them a use.
    for (const [id, step] of Object.entries(steps)) {
      byId(id).addEventListener("click", step);
    }
    onClick("new", () => session.newGame());
  }

  /** Whether the engine would move, were it not held up. */
  get #waiting() {
    const { enginesTurn, engineToMove } = this.#session;
    return enginesTurn && (!engineToMove || this.#opponent.thinker.stalled);
  }

  async #togglePause() {
    const session = this.#session;
    if (!this.#waiting)
      return session.set({ paused: !session.settings.paused });
    await session.resume();
    this.#opponent.thinker.retry();
  }

  /** @param {string} [prompt] It takes the place of the last move. */
  draw(prompt) {
    this.#drawStatus();
    setText("detail", prompt ?? this.#detail);
    this.#drawControls();
  }

  #drawStatus() {
    const { position, engineToMove } = this.#session;
    const { mover, result } = position;
    const { thinker } = this.#opponent;
    const thinking = engineToMove && !thinker.stalled;
    const turn = thinking ? `${mover} is thinking` : `${mover} to move`;
    setText("status", result ? resultInWords(result) : turn);
    const shown = result ?? mover;
    fill(byId("status-mark"), (shown === "X" || shown === "O") && icon(shown));
    byId("turn").classList.toggle("thinking", thinker.busy);
  }

  get #detail() {
    const { position, played, game, at, onSideLine, settings } = this.#session;
    const { hint, thinker } = this.#opponent;
    if (hint?.cell) return hintInWords(hint.cell, hint.score?.value);
    if (hint && thinker.busy) return "Looking for a hint…";
    if (at > 0) {
      const last = `${game.positions[at - 1].mover} played ${played.at(-1)}`;
      return onSideLine ? `Side line: ${last}` : last;
    }
    if (position.result || settings.levels[position.mover] !== null) return "";
    return "Choose any empty cell";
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
    for (const id of ["first", "back"]) setEnabled(id, at > 0);
    for (const id of ["redo", "forward", "latest"]) setEnabled(id, !atEnd);
    setEnabled("undo", this.#session.nextTurn(-1) !== undefined);
    setEnabled("hint", !position.result && !engineToMove);
    const anyEngine = PLAYERS.some((side) => settings.levels[side] !== null);
    byId("pause").hidden = !anyEngine || position.result !== null;
    const action = settings.paused ? "Resume engine" : "Pause engine";
    setText("pause", this.#waiting ? "Let the engine move" : action);
    byId("pause").className = this.#waiting ? "small primary" : "small quiet";
  }
}
