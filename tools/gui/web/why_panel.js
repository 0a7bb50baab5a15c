// The reasons for one move's verdict, and stepping through their lines.

import { startsWith } from "./cells.js";
import {
  byId,
  dataAt,
  html,
  onClick,
  patch,
  setEnabled,
  setText,
} from "./dom.js";
import { mistakeInWords, sentence } from "./words.js";

/** @import {Analysis} from "./analysis.js" */
/** @import {Reason} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Reasons} from "./reasons.js" */
/** @import {Steps} from "./scene.js" */
/** @import {Session} from "./session.js" */
/** @import {Tree} from "./tree.js" */

/**
 * @typedef {object} Tour A reason's line, on the board.
 * @property {Reason} reason
 * @property {Cell[]} stem The moves before it.
 * @property {{moves: Cell[], at: number, tree: Tree}} home Where it began.
 * @property {Tree} tree With the line in it.
 */

/** @type {Record<string, string | undefined>} By the kind of reason. */
const LINE_NAMES = {
  missed_win: "The missed win",
  missed_sequence: "The missed win",
  missed_block: "What follows",
  allows: "What follows",
  loses: "How it loses",
  gives_up_win: "The defence",
  better: "A better move",
  slower_win: "The faster win",
  shorter_loss: "The longer defence",
};

/**
 * Leaves out a line that only begins an earlier one.
 * @param {Reason[]} reasons
 */
function withOwnLines(reasons) {
  return reasons.filter(
    ({ line }, index) =>
      line.length > 0 &&
      !reasons.slice(0, index).some((each) => startsWith(each.line, line)),
  );
}

export class WhyPanel {
  #session;
  #analysis;
  #reasons;
  /** @type {Tour | undefined} */
  #tour;
  /** @type {Cell[] | undefined} Up to a move that was chosen from the list. */
  #chosen;

  /**
   * @param {Session} session
   * @param {Analysis} analysis
   * @param {Reasons} reasons
   */
  constructor(session, analysis, reasons) {
    this.#session = session;
    this.#analysis = analysis;
    this.#reasons = reasons;
    byId("mistakes").addEventListener("click", (event) => {
      const at = dataAt(event, "at");
      if (!at) return;
      this.#chosen = session.game.moves.slice(0, Number(at) + 1);
      void session.go(() => Number(at));
    });
    byId("why-lines").addEventListener("click", (event) => {
      const kind = dataAt(event, "kind");
      const reason = this.#shown.find((each) => each.kind === kind);
      if (reason) void this.#show(reason);
    });
    onClick("review", () => {
      session.set({ analysis: true });
      byId("why").scrollIntoView({ block: "nearest" });
    });
    onClick("tour-back", () => session.go((at) => at - 1));
    onClick("tour-forward", () => session.go((at) => at + 1));
    onClick("tour-done", () => this.#leave());
  }

  /** The number of the move to explain, or 0. */
  get subject() {
    const { game, at, played, atFront, settings } = this.#session;
    if (this.#chosen?.length === at + 1 && startsWith(game.moves, this.#chosen))
      return at + 1;
    // The engine answers too quickly for a person to read about their move.
    const byPerson = played.map(
      (_, index) => settings.levels[game.positions[index].mover] === null,
    );
    return atFront && byPerson[at - 2] && !byPerson[at - 1] ? at - 1 : at;
  }

  /** The tour, for as long as the board is on its line. */
  get #touring() {
    const { game, at, studying } = this.#session;
    if (!this.#tour || !studying) return undefined;
    const { stem, reason } = this.#tour;
    const whole = [...stem, ...reason.line];
    const within = stem.length <= at && at <= whole.length;
    return within && startsWith(game.moves, whole) ? this.#tour : undefined;
  }

  /** @returns {Steps | undefined} */
  get steps() {
    const tour = this.#touring;
    if (!tour) return undefined;
    const { game, at } = this.#session;
    const { mover } = game.positions[tour.stem.length];
    return {
      first: mover,
      moves: tour.reason.line,
      made: at - tour.stem.length,
    };
  }

  get #shown() {
    const { subject } = this;
    const reasons = subject > 0 ? this.#reasons.of(subject)?.reasons : [];
    return reasons?.filter(({ kind }) => kind !== "unsettled") ?? [];
  }

  /** @param {Reason} reason */
  async #show(reason) {
    const session = this.#session;
    const { game, at, tree } = session;
    const stem = game.moves.slice(0, this.subject - 1);
    await session.visit([...stem, ...reason.line], stem.length + 1);
    const home = { moves: game.moves, at, tree };
    this.#tour = { reason, stem, home, tree: session.tree };
    session.set();
    byId("board").scrollIntoView({ block: "nearest" });
    byId("tour-forward").focus({ preventScroll: true });
  }

  /** Takes the line out again, unless the user has since changed the tree. */
  async #leave() {
    const session = this.#session;
    if (!this.#tour) return;
    const { home, tree } = this.#tour;
    this.#tour = undefined;
    const untouched = session.tree === tree;
    await session.visit(home.moves, home.at, untouched ? home.tree : undefined);
    byId("why-lines").querySelector("button")?.focus({ preventScroll: true });
  }

  draw() {
    const { position, settings, at } = this.#session;
    byId("review").hidden = settings.analysis || !position.result || at === 0;
    this.#tour = this.#touring;
    if (this.subject !== at + 1 && !this.#tour) {
      this.#chosen = undefined;
    }
    byId("tour").hidden = !this.#tour;
    byId("why-lines").hidden = !!this.#tour;
    if (this.#tour) this.#drawTour(this.#tour);
    else this.#drawReasons();
  }

  /** @param {Tour} tour */
  #drawTour({ reason, stem }) {
    const { at } = this.#session;
    const made = at - stem.length;
    setText("why-title", LINE_NAMES[reason.kind] ?? "");
    setText("why-mark", "");
    setText("why-text", sentence(`Move ${stem.length + 1}: ${reason.text}`));
    setText("tour-place", `${made} of ${reason.line.length}`);
    setEnabled("tour-back", made > 0);
    setEnabled("tour-forward", made < reason.line.length);
  }

  #drawReasons() {
    const { game } = this.#session;
    const { subject } = this;
    const shown = this.#shown;
    patch(
      byId("why-lines"),
      withOwnLines(shown).map(({ kind }) =>
        html(
          "button",
          { type: "button", class: "small", "data-kind": kind },
          LINE_NAMES[kind],
        ),
      ),
    );
    if (subject === 0) {
      setText("why-title", "Why");
      setText("why-mark", "");
      setText("why-text", "Make a move, or go to one, to see what it does.");
      return;
    }
    const { mover } = game.positions[subject - 1];
    setText(
      "why-title",
      `Move ${subject}: ${mover} ${game.moves[subject - 1]}`,
    );
    const explanation = this.#reasons.of(subject);
    const mistake = this.#analysis
      .mistakes()
      .find(({ number }) => number === subject);
    let mark = explanation?.lostTime ? "?! loses time" : "";
    if (mistake || explanation?.mistake) mark = "?? mistake";
    setText("why-mark", mark);

    const sentences = shown.map(({ text }) => sentence(text));
    // The engine may have proven more than this short search could.
    if (mistake && !explanation?.mistake) {
      sentences.push(mistakeInWords(mistake, game));
    }
    const working = this.#reasons.busy || this.#analysis.seekingValues;
    const none = working
      ? "Looking for the reason…"
      : "No reason was found in time.";
    setText("why-text", sentences.join(" ") || none);
  }
}
