// The page's state, in four parts: the game, an overlay that may lie over it,
// the view, and what the back end has said. The screen is a function of these.

import { changed } from "../changes.js";
import { Game } from "../game/game.js";
import { judge } from "../game/judging.js";
import { opponentJob } from "../game/opponent.js";
import { Analysis } from "../knowledge/analysis.js";
import { ask, fetchReplay } from "../knowledge/api.js";
import { Queue } from "../knowledge/queue.js";
import { Reasons } from "../knowledge/reasons.js";
import { recovery, reportFailure } from "../knowledge/recovery.js";
import { Sequences } from "../knowledge/sequences.js";
import { sameMoves, startsWith } from "../moves/cells.js";
import { EMPTY_STUDY, holds, plainStudy } from "../moves/tree.js";
import { notify } from "../notice.js";
import { Course } from "../overlays/course.js";
import { ShownLine } from "../overlays/line.js";
import { Puzzles } from "../overlays/puzzles.js";
import { Retry } from "../overlays/retry.js";
import { SetUp } from "../overlays/setup.js";
import { isDraft, isKept, keyOf } from "../storage/library.js";
import { beginSession, loadSession, saveSession } from "../storage/session.js";
import { View } from "../view/view.js";

/** @import {Hint} from "../game/opponent.js" */
/** @import {Setup} from "../knowledge/api.js" */
/** @import {Cell, Draft} from "../moves/cells.js" */
/** @import {Cursor} from "../moves/cursor.js" */
/** @import {Reading} from "../moves/formats.js" */
/** @import {Caption} from "../overlays/line.js" */
/** @import {Aids, Overlay} from "../overlays/overlay.js" */
/** @import {OverlayMemo, Review, Settings} from "../storage/session.js" */

/** @param {OverlayMemo | undefined} memo */
function overlayOf(memo) {
  if (!memo) return undefined;
  const { kind, draft, past, future, index, problem, run } = memo;
  if (kind === "setup" && isDraft(draft))
    return new SetUp({ draft, past, future });
  if (kind === "retry" && problem?.line) return new Retry({ problem, run });
  if (kind === "course") return new Course(index);
  return kind === "puzzles" ? new Puzzles() : undefined;
}

export class App {
  /** @type {Overlay | undefined} */
  overlay;
  /** @type {Review | undefined} It ends with its game. */
  review;
  /** @type {Hint | undefined} It ends with its position. */
  hint;
  view = new View();
  queue = new Queue();
  analysis = new Analysis();
  reasons = new Reasons();
  sequences = new Sequences();

  /**
   * @param {Setup} setup
   * @param {Game} game
   */
  constructor(setup, game) {
    this.setup = setup;
    this.game = game;
    this.settings = game.settings;
    recovery.addEventListener("back", () => this.cover(this.overlay));
  }

  /** Restores the session, and opens the address's game if that is a new link. */
  static async restore() {
    const { session, link } = loadSession();
    const setup = await ask("setup", {});
    const app = new App(setup, await Game.restore(session));
    app.cover(overlayOf(session.overlay));
    app.review = session.review;
    if (app.review && !app.overlay) app.view.tab = "why";
    beginSession(app.#session);
    if (link) await app.open(link);
    return app;
  }

  get #session() {
    const { snapshot, history } = this.game;
    const open = { overlay: this.overlay?.memo, review: this.review };
    return { ...snapshot, ...history, ...open, settings: { ...this.settings } };
  }

  /** Whether the game is analysed: by the setting, or for its reasons alone. */
  get analysing() {
    return this.settings.analysis || this.review?.reasons === true;
  }

  /** @returns {Cursor | undefined} The line on the board. A set-up has none. */
  get board() {
    return this.overlay ? this.overlay.board : this.game;
  }

  /** @returns {Cursor | undefined} The same, if it is being analysed. */
  get studied() {
    const { overlay, analysing, board } = this;
    return (overlay ? overlay.studied : analysing) ? board : undefined;
  }

  /** @returns {Aids} */
  get aids() {
    const { overlay, game, hint } = this;
    if (overlay) return overlay.aids;
    const { result, mover } = game.position;
    const placing = result || game.engineIsDue ? undefined : mover;
    return { placing, hint: hint?.cell };
  }

  /** What the user is making: marks that are being set up, or else the game. */
  get work() {
    return this.overlay?.draft ?? this.game.study;
  }

  /** The number of the move on the board whose reasons are shown, or 0. */
  get explainedMove() {
    const { board, game, view, settings } = this;
    if (!board) return 0;
    const { replay, at } = board;
    if (
      view.chosen?.length === at + 1 &&
      startsWith(replay.moves, view.chosen)
    ) {
      return at + 1;
    }
    // The engine answers too quickly for a person to read about their move.
    /** @param {number} number */
    const byPerson = (number) =>
      number > 0 &&
      settings.levels[replay.positions[number - 1].mover] === null;
    const answered = byPerson(at - 1) && !byPerson(at);
    return board === game && game.atFront && answered ? at - 1 : at;
  }

  /** The explained move, if the review found that the game turned there. */
  get turningPoint() {
    if (this.overlay) return undefined;
    const points = this.reasons.reviewOf(this.game.replay)?.turningPoints;
    return points?.find(({ number }) => number === this.explainedMove);
  }

  /** Stores the session, and starts or stops searches to suit it. */
  update() {
    const { overlay, view, game } = this;
    if (this.hint?.fen !== game.position.fen) this.hint = undefined;
    const reviewJob = this.#followReview();
    const studied = document.hidden ? undefined : this.studied;
    const analysing = studied && this.analysis.job(studied);
    // Longer searches for reasons wait until the analysis has found the values.
    const seeking = analysing?.seeksValues && !this.queue.stalled("analyst");
    const patience = seeking ? 0 : this.analysis.patience;
    this.queue.pursue([
      overlay ? overlay.job?.() : opponentJob(game, this.hint),
      reviewJob,
      analysing,
      studied && this.sequences.job(studied),
      studied && this.reasons.job(studied.replay, this.explainedMove, patience),
    ]);
    if (view.tapped?.position !== this.board?.position) view.tapped = undefined;
    if (!overlay && this.explainedMove !== game.at + 1) view.chosen = undefined;
    saveSession(this.#session);
  }

  /** @param {Partial<Settings>} settings */
  set(settings) {
    Object.assign(this.settings, settings);
    if ("analysis" in settings) this.showReasons(false);
    this.queue.retry();
  }

  /** @param {Overlay | undefined} overlay None uncovers the game. */
  cover(overlay) {
    this.overlay = overlay;
    this.view.tab ??= "";
    if (!overlay?.board) overlay?.load?.();
    changed();
  }

  /**
   * A finger cannot point, so its first tap on a cell only shows the lines.
   * @param {Cell} cell
   * @param {boolean} [touched]
   */
  choose(cell, touched) {
    const { overlay, view, board } = this;
    if (!board) return void overlay?.choose(cell);
    const { position } = board;
    const looking = touched && view.tapped?.cell !== cell;
    view.set({ tapped: looking ? { cell, position } : undefined });
    if (looking || position.marks[cell] || position.result) return;
    if (overlay?.task) {
      view.tab = "task";
      this.queue.retry();
    }
    void (overlay ? overlay.choose(cell) : this.game.playAsPerson(cell));
  }

  /**
   * Goes to a position of the board's line, and closes lines that begin later.
   * @param {number} at
   */
  goTo(at) {
    while (this.board?.floor && at < this.board.floor)
      this.cover(this.overlay?.under);
    return this.board?.go(() => at);
  }

  /**
   * @param {string} change
   * @param {() => Promise<Reading>} load
   * @param {boolean} [play]
   */
  async replaceGame(change, load, play) {
    const left = await this.game.replace(change, load, play);
    if (left) this.cover(undefined);
    return left;
  }

  /**
   * Offers one step back, however many moves the engine makes meanwhile.
   * @param {string} change
   * @param {() => Promise<Reading>} load
   * @param {string} [note]
   */
  async #startGame(change, load, note) {
    const { work, overlay } = this;
    const { levels, paused } = this.settings;
    const left = await this.replaceGame(change, load, true);
    if (!left || !(note || keyOf(work))) return;
    const run = async () => {
      await this.game.revert("Go back", left);
      this.set({ levels, paused });
      this.cover(overlay);
    };
    const what = "tree" in work ? "last game" : "set-up";
    const fate = isKept(work) ? "kept under Open" : "not stored";
    const back = keyOf(work) ? { label: "Go back", run } : undefined;
    notify("note", note ?? `The ${what} is ${fate}.`, back);
  }

  newGame() {
    return this.#startGame("New game", async () => EMPTY_STUDY);
  }

  /** From the empty board X wins with best play, but not from these openings. */
  fairGame() {
    const load = async () => {
      const { openings } = await ask("openings", {});
      const moves = openings[Math.floor(Math.random() * openings.length)];
      return plainStudy({ start: "", moves });
    };
    const note = "After these three moves, best play leads to a draw.";
    return this.#startGame("Fair game", load, note);
  }

  /**
   * A game from outside, which the engine is not to add to unasked; or a set-up.
   * @param {Reading | Draft} item
   */
  async open(item) {
    if ("tree" in item) await this.replaceGame("Open", () => judge(item));
    else if (this.overlay?.open) this.overlay.open(item);
    else this.cover(new SetUp({ draft: item }));
  }

  setUp() {
    const { position } = this.board ?? this.game;
    if (!this.overlay?.draft) this.cover(new SetUp({ draft: position }));
  }

  /**
   * Lays a line over the board, with its next move made.
   * @param {Cell[]} line
   * @param {Caption} caption
   * @param {number} [made] How many of its moves are on the board already.
   */
  async showLine(line, caption, made = 0) {
    const { board, overlay } = this;
    if (!board) return;
    const { start, moves } = board.replay;
    const whole = [...moves.slice(0, caption.from), ...line];
    const replay = await fetchReplay(start, whole).catch(reportFailure);
    if (!replay || this.overlay !== overlay) return;
    this.cover(
      new ShownLine(replay, caption.from + made + 1, overlay, caption),
    );
    // The button that was pressed has gone.
    this.view.set({ tab: "why" });
    this.view.focusOn("#forward");
  }

  /** Asks which move decided the game, and then goes there. */
  seeWhy() {
    const { start, moves } = this.game.replay;
    const reasons = this.review?.reasons ?? false;
    this.review = { start, moves, seeking: true, reasons };
    this.view.set({ tab: "why" });
    this.queue.retry();
  }

  /** @param {boolean} reasons Whether to analyse the reviewed game, and no other. */
  showReasons(reasons) {
    this.review &&= { ...this.review, reasons };
    this.queue.retry();
  }

  /** @returns The search that the review waits for, if any. */
  #followReview() {
    const { view, game, review } = this;
    if (review && !holds(game.study, plainStudy(review))) {
      this.review = undefined;
      // On a short phone the panel would take the next game's room.
      if (view.tab === "why" && !this.analysing) view.tab = "";
    }
    const wanted =
      !this.overlay && sameMoves(game.replay.moves, this.review?.moves);
    const seeking = wanted && game.atEnd && review?.seeking === true;
    const found = this.reasons.reviewOf(game.replay);
    this.review &&= { ...this.review, seeking: seeking && !found };
    if (wanted && !found) return this.reasons.reviewJob(game.replay);
    if (!seeking || !found) return;
    const [point] = found.turningPoints;
    if (point) return void game.go(() => point.number);
    notify(
      "note",
      found.outset || "No single move was found that decided this game.",
    );
    this.showReasons(true);
  }
}
