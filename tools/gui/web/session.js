// The game on the board, and everything that the user has chosen.

import { composeGame, fetchGame } from "./api.js";
import { PLAYERS, clamp, startsWith } from "./cells.js";
import { fragmentOf, readFragment } from "./formats.js";
import { judge } from "./judging.js";
import { keep, keyOf } from "./library.js";
import { dismissNotice, notify } from "./notice.js";
import { backEndIsGone, reportFailure } from "./recovery.js";
import { loadStored, store } from "./storage.js";
import {
  lineThrough,
  plainStudy,
  sharedMoves,
  treeOf,
  withLine,
  withoutMove,
} from "./tree.js";

/** @import {Game} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Reading} from "./formats.js" */
/** @import {Draft, Settings} from "./storage.js" */
/** @import {Study, Tree} from "./tree.js" */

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
  puzzling: false,
};

const EMPTY = plainStudy({ start: "", moves: [] });

/** Fires "change". Changes to the game happen in the order they were asked. */
export class Session extends EventTarget {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /**
   * Where play left off. The engine moves there and nowhere else, so it waits
   * while one looks around, and in a game that was opened.
   * @type {Cell[] | null}
   */
  #front;

  /**
   * @param {Tree} tree
   * @param {Game} game The line of the tree that is being followed.
   * @param {number} at
   * @param {Cell[] | null} front
   * @param {Settings} settings
   */
  constructor(tree, game, at, front, settings) {
    super();
    this.tree = withLine(tree, game.moves);
    this.game = game;
    this.at = clamp(at, 0, game.moves.length);
    this.#front = front;
    this.settings = settings;
    this.#store();
  }

  /** The session as it was left, then the address's game if that is news. */
  static async restore() {
    const { stored, echo } = loadStored();
    const { start, tree, line, at } = readFragment(stored?.game ?? "") ?? EMPTY;
    const game = await fetchGame(start, tree[line] ?? []).catch(
      async (error) => {
        if (await backEndIsGone()) throw error;
      },
    );
    const settings = { ...DEFAULTS, ...stored?.settings };
    const session = game
      ? new Session(tree, game, at, stored ? stored.front : [], settings)
      : new Session(EMPTY.tree, await fetchGame("", []), 0, [], settings);
    const link = readFragment(location.hash);
    if (link && !echo) await session.open(link);
    return session;
  }

  get position() {
    return this.game.positions[this.at];
  }

  /** @returns {Study} */
  get study() {
    const { tree, game, at } = this;
    return { start: game.start, tree, line: lineThrough(tree, game.moves), at };
  }

  /** The moves that are on the board. */
  get played() {
    return this.game.moves.slice(0, this.at);
  }

  get atEnd() {
    return this.at === this.game.moves.length;
  }

  get onSideLine() {
    return !startsWith(this.tree[0], this.played);
  }

  get enginesTurn() {
    const { mover, result } = this.position;
    return this.settings.levels[mover] !== null && !result;
  }

  get atFront() {
    return String(this.#front) === String(this.played);
  }

  get engineToMove() {
    const { paused, draft, puzzling } = this.settings;
    return this.enginesTurn && this.atFront && !paused && !draft && !puzzling;
  }

  /** Whether anyone is looking at the analysis. */
  get studying() {
    const { analysis, draft, puzzling } = this.settings;
    return analysis && !draft && !puzzling;
  }

  #store() {
    const game = fragmentOf(this.study);
    store({ game, front: this.#front, settings: this.settings });
  }

  /** @param {Partial<Settings>} settings */
  set(settings = {}) {
    Object.assign(this.settings, settings);
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => unknown} change */
  #enqueue(change) {
    this.#queue = this.#queue.then(change).catch(reportFailure);
    return this.#queue;
  }

  /**
   * An engine that takes a person's seat goes on from the end of a line.
   * @param {Settings["levels"]} levels
   */
  seat(levels) {
    const takesOver = PLAYERS.some(
      (side) => levels[side] !== null && this.settings.levels[side] === null,
    );
    if (takesOver) this.#front = this.atEnd ? this.played : null;
    this.set({ levels });
  }

  /** Lets the engine play on from the position on the board. */
  resume() {
    return this.#enqueue(() => {
      this.#front = this.played;
      this.set({ paused: false });
    });
  }

  /**
   * Moves along the line that is being followed.
   * @param {(at: number) => number} where
   */
  go(where) {
    return this.#enqueue(() => {
      this.at = clamp(where(this.at), 0, this.game.moves.length);
      this.set();
    });
  }

  /**
   * Where Undo or Redo leads: to a person's turn, if one is playing. Redo may
   * also end the line.
   * @param {1 | -1} direction
   */
  nextTurn(direction) {
    const { levels } = this.settings;
    const { positions, moves } = this.game;
    const anyPerson = PLAYERS.some((player) => levels[player] === null);
    for (let at = this.at + direction; positions[at]; at += direction) {
      const persons = levels[positions[at].mover] === null;
      if (persons || !anyPerson || at === moves.length) return at;
    }
    return undefined;
  }

  /** @param {1 | -1} direction */
  turn(direction) {
    return this.go((at) => this.nextTurn(direction) ?? at);
  }

  /**
   * Follows the first line of `tree` that begins with `moves`, which are added
   * if they are new and legal. The caller announces the change.
   * @param {Cell[]} moves
   * @param {number} at
   * @param {Tree} tree
   */
  async #follow(moves, at = moves.length, tree = this.tree) {
    const grown = withLine(tree, moves);
    const line = grown[lineThrough(grown, moves)];
    const known = String(line) === String(this.game.moves);
    const game = known ? this.game : await fetchGame(this.game.start, line);
    if (game.moves.length < line.length) {
      notify("note", game.warnings[0]);
      return false;
    }
    const before = this.study;
    const changed = grown !== this.tree;
    Object.assign(this, { tree: grown, game, at });
    if (changed) keep(this.study, before);
    return true;
  }

  /**
   * Goes to a line, which joins the tree if it is new, so that it can be
   * stepped through. The engine does not add to it.
   * @param {Cell[]} moves From the start of the game.
   * @param {number} [at] How many of them to put on the board.
   * @param {Tree} [tree] To take the place of the present one.
   */
  visit(moves, at, tree) {
    return this.#enqueue(async () => {
      if (await this.#follow(moves, at, tree)) this.set();
    });
  }

  /** Goes to where the line on the board left the main line. */
  leaveSideLine() {
    return this.visit(this.tree[0], sharedMoves(this.played, this.tree[0]));
  }

  makeMainLine() {
    return this.#enqueue(async () => {
      const { moves } = this.game;
      await this.#follow(moves, this.at, treeOf([moves, ...this.tree]));
      this.set();
    });
  }

  /** Deletes the last move on the board, and all that follows it. */
  deleteMove() {
    return this.#enqueue(async () => {
      const { played, study } = this;
      if (played.length === 0) return;
      const stem = played.slice(0, -1);
      await this.#follow(stem, stem.length, withoutMove(this.tree, played));
      this.#front = null;
      this.set();
      const text = `Deleted from move ${played.length}, ${played.at(-1)}.`;
      notify("note", text, {
        label: "Put it back",
        run: () => this.open(study),
      });
    });
  }

  /**
   * A person who moves on their own turn expects the engine to answer.
   * @param {Cell} cell
   */
  playAsPerson(cell) {
    return this.play(cell, () => !this.engineToMove);
  }

  /**
   * @param {Cell} cell
   * @param {() => boolean} wanted Asked once earlier changes are through.
   */
  play(cell, wanted) {
    return this.#enqueue(async () => {
      if (!wanted()) return;
      const inPlay = this.engineToMove || !this.enginesTurn;
      const moves = [...this.played, cell];
      const line = startsWith(this.game.moves, moves) ? this.game.moves : moves;
      if (!(await this.#follow(line, moves.length))) return;
      this.#front = inPlay ? moves : null;
      this.set();
    });
  }

  /**
   * Puts another game on the board. The last one stays in the library.
   * @param {() => Promise<Reading>} load
   * @param {Cell[] | null} front
   * @param {Partial<Settings>} [settings]
   */
  #replace(load, front, settings) {
    return this.#enqueue(async () => {
      const { start, tree, line, at, warnings = [] } = await load();
      const game = await fetchGame(start, tree[line]);
      keep(this.study);
      Object.assign(this, { tree, game, at: Math.min(at, game.moves.length) });
      keep(this.study);
      this.#front = front;
      dismissNotice();
      if (warnings.length > 0) notify("warning", warnings.join("\n"));
      this.set({ draft: null, puzzling: false, ...settings });
    });
  }

  newGame() {
    return this.setAside(EMPTY, [], { paused: false });
  }

  /**
   * Puts `study` on the board, and offers to bring back what was there.
   * @param {Study} study
   * @param {Cell[] | null} front
   * @param {Partial<Settings>} settings
   */
  async setAside(study, front, settings) {
    const left = this.settings.draft ?? this.study;
    await this.#replace(async () => study, front, settings);
    if (keyOf(this.study) !== keyOf(study) || !keyOf(left)) return;
    const what = "tree" in left ? "last game" : "set-up";
    const fate = keep(left) ? "is kept under Open" : "cannot be stored";
    notify("note", `The ${what} ${fate}.`, {
      label: "Bring it back",
      run: () => this.open(left),
    });
  }

  /**
   * A game from outside, which the engine is not to add to unasked; or a set-up.
   * @param {Reading | Draft} item
   */
  open(item) {
    if ("tree" in item) return this.#replace(() => judge(item), null);
    return this.#enqueue(() => this.set({ draft: item, puzzling: false }));
  }

  /** @param {Draft} draft */
  reviseDraft(draft) {
    keep(draft, this.settings.draft ?? undefined);
    this.set({ draft });
  }

  async finishDraft() {
    const { draft } = this.settings;
    if (!draft) return;
    await this.#replace(async () => {
      const game = await composeGame(draft);
      keep(plainStudy(game), draft);
      return { ...plainStudy(game), warnings: game.warnings };
    }, null);
  }
}
