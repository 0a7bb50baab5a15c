// The user's game: a tree of moves with a history of its changes. Nothing else
// is saved or put in a link, and every change to it goes through #commit.

import { changed } from "../changes.js";
import { Unreachable, fetchReplay } from "../knowledge/api.js";
import { reportFailure } from "../knowledge/recovery.js";
import { counted } from "../knowledge/words.js";
import { PLAYERS, sameMoves, startsWith } from "../moves/cells.js";
import { Cursor } from "../moves/cursor.js";
import { contentsOf, fragmentOf, readFragment } from "../moves/formats.js";
import {
  MOVE,
  beforeTakeBacks,
  recorded,
  travelled,
} from "../moves/history.js";
import {
  EMPTY_STUDY,
  holds,
  lineThrough,
  rootOf,
  sharedMoves,
  treeOf,
  withoutMove,
} from "../moves/tree.js";
import { dismissNotice, notice, notify } from "../notice.js";
import { keep } from "../storage/library.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Replay} from "../moves/cursor.js" */
/** @import {Reading} from "../moves/formats.js" */
/** @import {History, Snapshot} from "../moves/history.js" */
/** @import {Study, Tree} from "../moves/tree.js" */
/** @import {Notice} from "../notice.js" */
/** @import {Session, Settings} from "../storage/session.js" */

/** @param {string} fragment */
function studyIn(fragment) {
  return readFragment(fragment) ?? EMPTY_STUDY;
}

/**
 * Whether the last change was the last of these moves.
 * @param {History} history
 * @param {Cell[]} played
 */
function followsMove({ past, future }, played) {
  const last = past.at(-1);
  if (last?.change !== MOVE || future.length > 0) return false;
  const { tree, line, at } = studyIn(last.game);
  const before = tree[line].slice(0, at);
  return played.length === before.length + 1 && startsWith(played, before);
}

/** Steps and changes happen in the order in which they were asked for. */
export class Game extends Cursor {
  /** @type {Promise<unknown>} */
  #asked = Promise.resolve();
  /** @type {{from: Snapshot, to: Tree, moves: Cell[], offer?: Notice} | undefined} */
  #deletion;

  /**
   * @param {Study} study
   * @param {Replay} replay The line of it that is being followed.
   * @param {Session} stored
   */
  constructor(study, replay, { front, live, past, future, settings }) {
    super(replay, study.at);
    this.tree = treeOf([...study.tree, replay.moves]);
    /**
     * Where play left off. The engine moves there and nowhere else, so it waits
     * while one looks around, and in a game that was opened.
     */
    this.front = front;
    /** Whether the main line is being played, rather than studied. */
    this.live = live;
    /** @type {History} */
    this.history = { past, future };
    this.settings = settings;
  }

  /**
   * A stored game that the back end refuses gives the empty board.
   * @param {Session} stored
   */
  static async restore(stored) {
    const study = studyIn(stored.game);
    try {
      const line = study.tree[study.line] ?? study.tree[0];
      const replay = await fetchReplay(study.start, line);
      return new Game(study, replay, stored);
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      notify("warning", "The stored game is damaged, so the board is empty.");
      const replay = await fetchReplay("", []);
      return new Game(EMPTY_STUDY, replay, { ...stored, front: [] });
    }
  }

  /** @returns {Study} */
  get study() {
    return this.#along(this.tree, this.replay.moves, this.at);
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return { game: fragmentOf(this.study), front: this.front, live: this.live };
  }

  get onSideLine() {
    return !startsWith(this.tree[0], this.played);
  }

  get atFront() {
    return sameMoves(this.played, this.front);
  }

  get enginesTurn() {
    const { mover, result } = this.position;
    return this.settings.levels[mover] !== null && !result;
  }

  get engineIsDue() {
    return this.enginesTurn && this.atFront && !this.settings.paused;
  }

  get #againstEngine() {
    const { X, O } = this.settings.levels;
    return (X === null) !== (O === null);
  }

  /**
   * @param {Tree} tree
   * @param {Cell[]} moves They begin the line to follow.
   * @returns {Study}
   */
  #along(tree, moves, at = moves.length) {
    const { start } = this.replay;
    return { start, tree, line: lineThrough(tree, moves), at };
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} work
   * @returns {Promise<T | void>} Nothing if it failed.
   */
  #inTurn(work) {
    const done = this.#asked.then(work).catch(reportFailure);
    this.#asked = done.then(() => changed());
    return done;
  }

  /**
   * Throws, with nothing changed, if the back end does not answer.
   * @param {Study} study
   */
  async #show({ start, tree, line, at }) {
    const known =
      start === this.replay.start && sameMoves(tree[line], this.replay.moves);
    if (!known) this.replay = await fetchReplay(start, tree[line]);
    this.tree = tree;
    this.at = Math.min(at, this.replay.moves.length);
  }

  /**
   * @param {string | undefined} change Its name. None if it ends the last one.
   * @param {Study} study
   * @param {Cell[] | null} [front]
   * @param {Study[]} [outgrown] Earlier states, which the library need not keep
   *     if this one holds them.
   */
  async #commit(change, study, front = null, outgrown = [this.study]) {
    const { study: left, snapshot } = this;
    await this.#show(study);
    if (change === MOVE || (change && contentsOf(study) !== contentsOf(left)))
      this.history = recorded(this.history, { change, ...snapshot });
    const held = outgrown.filter((each) => holds(study, each));
    if (held.length === 0) keep(left);
    keep(study, held);
    this.front = front;
  }

  /**
   * Moves along the line that is being followed.
   * @param {(at: number) => number} where
   */
  go(where) {
    return this.#inTurn(() => super.go(where));
  }

  /**
   * Goes to a move of the tree.
   * @param {Cell[]} moves From the start of the game.
   */
  visit(moves, at = moves.length) {
    return this.#inTurn(async () => {
      const study = this.#along(this.tree, moves, at);
      if (study.line >= 0) await this.#show(study);
    });
  }

  /** Goes to where the line on the board left the main line. */
  leaveSideLine() {
    return this.visit(this.tree[0], sharedMoves(this.played, this.tree[0]));
  }

  /**
   * The engine does not move when it is given a side, as its level may be
   * chosen next.
   * @param {Settings["levels"]} levels
   */
  setPlayers(levels) {
    const before = this.settings.levels;
    const takesOver = PLAYERS.some(
      (side) => levels[side] !== null && before[side] === null,
    );
    this.settings.levels = levels;
    if (takesOver && this.enginesTurn) this.front = null;
    changed();
  }

  /** Lets the engine play on from the position on the board. */
  resume() {
    return this.#inTurn(() => {
      this.front = this.played;
      this.settings.paused = false;
    });
  }

  /** @param {Cell} cell */
  playAsPerson(cell) {
    return this.#inTurn(async () => {
      if (!this.engineIsDue) await this.#play(cell, false);
    });
  }

  /**
   * @param {Cell} cell
   * @param {AbortSignal} signal Heeded until earlier changes are through.
   */
  playAsEngine(cell, signal) {
    const { position } = this;
    return this.#inTurn(async () => {
      const due = this.engineIsDue && this.position === position;
      if (due && !signal.aborted) await this.#play(cell, true);
    });
  }

  /** Whether a move here goes on with the game, or else is in a side line. */
  async #leads() {
    if (sameMoves(this.played, this.tree[0])) return true;
    if (!this.live || !this.#againstEngine || this.onSideLine) return false;
    const main = await fetchReplay(this.replay.start, this.tree[0]);
    return !main.positions.at(-1)?.result;
  }

  /**
   * Moves that were taken back stay, as a side line.
   * @param {Cell} cell
   * @param {boolean} byEngine
   */
  async #play(cell, byEngine) {
    const { position, played, history, study } = this;
    if (position.result || position.marks[cell]) return;
    const moves = [...played, cell];
    const leads = await this.#leads();
    const undone = beforeTakeBacks(history);
    const earlier = undone ? [study, studyIn(undone.game)] : [study];
    let tree = treeOf([...this.tree, moves, ...(earlier[1]?.tree ?? [])]);
    if (leads && !startsWith(tree[0], moves)) tree = treeOf([moves, ...tree]);

    // Undo takes back the engine's reply together with the move before it.
    const replies =
      byEngine && this.#againstEngine && followsMove(history, played);
    // The engine does not answer a move that a person makes in its place.
    const front = byEngine || !this.enginesTurn ? moves : null;
    const change = replies ? undefined : MOVE;
    await this.#commit(change, this.#along(tree, moves), front, earlier);
    this.live ||= leads;
  }

  /** Makes the line that is being followed the main one. */
  makeMain() {
    return this.#inTurn(async () => {
      const { moves } = this.replay;
      const study = this.#along(treeOf([moves, ...this.tree]), moves, this.at);
      await this.#commit("Make main", study, this.front);
      this.live ||= sameMoves(moves, this.front);
    });
  }

  /**
   * @param {string} change
   * @param {Cell[][]} lines
   * @param {Cursor} place Where the game is then to stand.
   */
  addLines(change, lines, place) {
    return this.#inTurn(() => {
      const tree = treeOf([...this.tree, ...lines]);
      const study = this.#along(tree, place.replay.moves, place.at);
      return this.#commit(change, study, this.front);
    });
  }

  /** Deletes the last move on the board, and all that follows it. */
  deleteMove() {
    return this.#inTurn(async () => {
      const { played, snapshot } = this;
      if (played.length === 0) return;
      // One "Put it back" undoes several deletions back along a line.
      const run = this.#deletion;
      const goesOn =
        run?.to === this.tree &&
        run.offer === notice &&
        startsWith(run.moves, played);
      const from = goesOn ? run.from : snapshot;
      const to = withoutMove(this.tree, played);
      await this.#commit("Delete", this.#along(to, played.slice(0, -1)));
      const { tree } = studyIn(from.game);
      const gone = counted(rootOf(tree).size - rootOf(to).size, "move");
      notify("note", `Deleted ${gone}, from move ${played.length} on.`, {
        label: "Put it back",
        // Moves that were played since the deletion stay.
        run: () =>
          this.tree === to
            ? this.revert("Put it back", from)
            : this.addLines("Put it back", tree, this),
      });
      this.#deletion = { from, to, moves: played, offer: notice };
    });
  }

  /**
   * Returns to an earlier state, as one more change.
   * @param {string} change
   * @param {Snapshot} earlier
   */
  revert(change, { game, front, live }) {
    return this.#inTurn(async () => {
      await this.#commit(change, studyIn(game), front);
      this.live = live;
    });
  }

  /**
   * Puts another game on the board. The last one stays in the library.
   * @param {string} change
   * @param {() => Promise<Reading>} load
   * @param {boolean} [play] Whether the engine is to play on in it.
   * @returns {Promise<Snapshot | void>} The last one, if that worked.
   */
  replace(change, load, play = false) {
    return this.#inTurn(async () => {
      const { warnings = [], ...study } = await load();
      const left = this.snapshot;
      // A new tab may have the link of the game that is being played.
      const same = contentsOf(study) === contentsOf(this.study);
      await this.#commit(change, study, play ? study.tree[0] : null, []);
      this.live = play || (same && this.live);
      if (play) this.settings.paused = false;
      dismissNotice();
      if (warnings.length > 0) notify("warning", warnings.join("\n"));
      return left;
    });
  }

  /** @param {keyof History} side "past" undoes a change, "future" redoes one. */
  travel(side) {
    return this.#inTurn(async () => {
      const step = this.history[side].at(-1);
      if (!step) return;
      const left = { change: step.change, ...this.snapshot };
      await this.#show(studyIn(step.game));
      this.history = travelled(this.history, side, left);
      this.live = step.live;
      // If the engine moved now, that would clear the changes left to redo.
      const waits = this.enginesTurn && this.history.future.length > 0;
      this.front = waits ? null : step.front;
      const done = side === "past" ? "Undone" : "Redone";
      if (step.change === MOVE) dismissNotice();
      else notify("note", `${done}: ${step.change}.`);
    });
  }
}
