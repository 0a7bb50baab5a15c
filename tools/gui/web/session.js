// The game on the board, and everything that the user has chosen.

import { composeGame, fetchGame } from "./api.js";
import { PLAYERS, clamp, startsWith } from "./cells.js";
import { dismissNotice, notify, notifyError } from "./notice.js";
import { fragmentOf, linkedLine, loadStored, store } from "./storage.js";

/** @import {Game} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Line, Settings} from "./storage.js" */

/** @type {Settings} */
const DEFAULTS = {
  levels: { X: null, O: 3 },
  milliseconds: 1000,
  paused: false,
  analysis: false,
  markers: true,
  values: true,
  sequence: false,
  theme: "auto",
  draft: null,
  shelf: [],
};

const SHELF_SIZE = 20;

/**
 * @param {Game} game
 * @param {Line} line
 */
function contains(game, line) {
  return game.start === line.start && startsWith(game.moves, line.moves);
}

/** Fires "change". Changes to the game happen in the order they were asked. */
export class Session extends EventTarget {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Game} game
   * @param {number} at
   * @param {Settings} settings
   */
  constructor(game, at, settings) {
    super();
    this.game = game;
    this.at = clamp(at, 0, game.moves.length);
    this.settings = settings;
  }

  /** The session as it was left, then the address's game if that is another. */
  static async restore() {
    const stored = loadStored();
    const { start = "", moves = [], at = 0 } = stored?.line ?? {};
    const game = await fetchGame(start, moves).catch(() => fetchGame("", []));
    const session = new Session(game, at, { ...DEFAULTS, ...stored?.settings });
    await session.followLink();
    return session;
  }

  get position() {
    return this.game.positions[this.at];
  }

  /** @returns {Line} */
  get line() {
    return { start: this.game.start, moves: this.game.moves, at: this.at };
  }

  /** The moves that are on the board. */
  get played() {
    return this.game.moves.slice(0, this.at);
  }

  get atEnd() {
    return this.at === this.game.moves.length;
  }

  /** The engine only ever adds to a game: it waits while one looks back. */
  get engineToMove() {
    const { levels, paused, draft } = this.settings;
    const { mover, result } = this.position;
    return levels[mover] !== null && this.atEnd && !result && !paused && !draft;
  }

  /** @param {Partial<Settings>} settings */
  set(settings = {}) {
    Object.assign(this.settings, settings);
    store({ line: this.line, settings: this.settings });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => unknown} change */
  #enqueue(change) {
    this.#queue = this.#queue.then(change).catch(notifyError);
    return this.#queue;
  }

  /** @param {(at: number) => number} where */
  go(where) {
    return this.#enqueue(() => {
      this.at = clamp(where(this.at), 0, this.game.moves.length);
      this.set();
    });
  }

  /**
   * Undo or redo: to the nearest turn of a person, if one is playing.
   * @param {1 | -1} direction
   */
  turn(direction) {
    return this.go((at) => {
      const { levels } = this.settings;
      const anyPerson = PLAYERS.some((player) => levels[player] === null);
      const next = this.game.positions[at + direction];
      const skip = anyPerson && next && levels[next.mover] !== null;
      return at + direction * (skip ? 2 : 1);
    });
  }

  /**
   * A person who moves on their own turn expects the engine to answer.
   * @param {Cell} cell
   */
  playAsPerson(cell) {
    return this.play(cell, () => {
      if (this.settings.levels[this.position.mover] !== null) {
        return !this.engineToMove;
      }
      this.settings.paused = false;
      return true;
    });
  }

  /**
   * @param {Cell} cell
   * @param {() => boolean} wanted Asked once earlier changes are through.
   */
  play(cell, wanted) {
    return this.#enqueue(async () => {
      if (!wanted()) return;
      const moves = [...this.played, cell];
      // Repeating a person's move against the engine asks for a fresh reply.
      const retraces = startsWith(this.game.moves, moves);
      const next = this.game.positions[this.at + 1];
      const { levels, paused } = this.settings;
      if (retraces && (paused || levels[next.mover] === null)) {
        this.at += 1;
        return this.set();
      }
      const game = await fetchGame(this.game.start, moves);
      if (game.moves.length < moves.length) {
        return notify("note", game.warnings.at(-1) ?? "");
      }
      this.#show(game, moves.length);
    });
  }

  /** Drops the moves that are not on the board, so that play goes on here. */
  cutHere() {
    return this.#enqueue(async () => {
      this.#show(await fetchGame(this.game.start, this.played), this.at);
    });
  }

  /**
   * Whatever `game` does not contain goes to the shelf, so nothing is lost.
   * @param {Game} game
   * @param {number} at
   * @param {Partial<Settings>} [settings]
   */
  #show(game, at, settings) {
    this.settings.shelf = [this.line, ...this.settings.shelf]
      .filter((line) => fragmentOf(line) !== "" && !contains(game, line))
      .slice(0, SHELF_SIZE);
    this.game = game;
    this.at = clamp(at, 0, game.moves.length);
    this.set(settings);
  }

  /**
   * Puts another game on the board.
   * @param {() => Promise<Game>} load
   * @param {Partial<Settings>} settings
   * @param {number} at
   */
  #replace(load, settings, at = Infinity) {
    return this.#enqueue(async () => {
      const game = await load();
      dismissNotice();
      if (game.warnings.length > 0) notify("warning", game.warnings.join("\n"));
      this.#show(game, at, { draft: null, ...settings });
    });
  }

  newGame() {
    return this.#replace(() => fetchGame("", []), { paused: false });
  }

  /**
   * A game from outside, which the engine is not to add to unasked.
   * @param {() => Promise<Game>} load
   * @param {number} [at]
   */
  study(load, at) {
    return this.#replace(load, { paused: true }, at);
  }

  async followLink() {
    const line = linkedLine();
    if (!line || fragmentOf(line) === fragmentOf(this.line)) return;
    await this.revisit(line);
  }

  /** @param {Line} line */
  revisit({ start, moves, at }) {
    return this.study(() => fetchGame(start, moves), at);
  }

  beginDraft() {
    const { marks, mover } = this.position;
    this.set({ draft: { marks: { ...marks }, mover } });
  }

  async finishDraft() {
    const { draft } = this.settings;
    if (draft) await this.study(() => composeGame(draft));
  }
}
