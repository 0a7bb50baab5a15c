// A line that the page shows: a reason's, a forced sequence, or a puzzle under
// analysis. Moves that are tried in it stay in it.

import { changed } from "../changes.js";
import { fetchReplay } from "../knowledge/api.js";
import { reportFailure } from "../knowledge/recovery.js";
import { resultInWords } from "../knowledge/words.js";
import { startsWith } from "../moves/cells.js";
import { Cursor } from "../moves/cursor.js";
import { plainStudy } from "../moves/tree.js";
import { signOf, stepsOf } from "../view/commands.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Replay} from "../moves/cursor.js" */
/** @import {Controls} from "../view/commands.js" */
/** @import {Aids, Host, Overlay} from "./overlay.js" */

/**
 * @typedef {object} Caption
 * @property {string} title
 * @property {string} text
 * @property {number} from How many moves come before the line.
 * @property {boolean} [forced] Whether it is a forced sequence.
 */

/** @implements {Overlay} */
export class ShownLine extends Cursor {
  studied = true;
  board = this;

  /**
   * @param {Replay} replay
   * @param {number} at
   * @param {Overlay | undefined} under It returns when this one is closed.
   * @param {Caption} [caption] It holds until the user leaves the line.
   */
  constructor(replay, at, under, caption) {
    super(replay, at);
    this.under = under;
    this.origin = under?.origin;
    // A reload closes the line.
    this.memo = under?.memo;
    this.caption = caption;
    this.floor = caption?.from ?? 0;
  }

  /** @returns {Aids} */
  get aids() {
    const { caption, position, floor } = this;
    return {
      placing: position.result ? undefined : position.mover,
      steps: caption && { ...this.stepsFrom(floor), forced: caption.forced },
    };
  }

  /** @param {Cell} cell */
  async choose(cell) {
    const { position, replay } = this;
    const moves = [...this.played, cell];
    if (startsWith(replay.moves, moves)) return this.go(() => moves.length);
    const tried = await fetchReplay(replay.start, moves).catch(reportFailure);
    if (!tried || this.position !== position) return;
    this.replay = tried;
    this.at = tried.moves.length;
    this.caption = undefined;
    changed();
  }

  /**
   * A line of the game joins it, and any other becomes a game of its own.
   * @param {Host} host
   */
  async #keep(host) {
    const { replay, at, origin } = this;
    if (origin) {
      const study = { ...plainStudy(replay), at };
      await host.replaceGame("Keep this line", async () => study);
    } else {
      await host.game.addLines("Keep this line", [replay.moves], this);
      host.cover(undefined);
    }
  }

  /**
   * @param {Host} host
   * @returns {Controls}
   */
  controls(host) {
    const { position, caption, replay, at, floor, origin } = this;
    const turn = position.result
      ? resultInWords(position.result)
      : `${position.mover} to move`;
    const keep = {
      label: "Keep this line",
      short: "Keep",
      title: origin ? "Make this your game" : "Add this line to your game",
      run: () => this.#keep(host),
    };
    const done = {
      label: "Done",
      title: "Back to where you were",
      key: "M",
      run: () => {
        host.cover(this.under);
        host.view.focusOn("#why-lines button");
      },
    };
    const [first, back, forward, latest] = stepsOf(this);
    forward.primary = !this.atEnd;
    return {
      title: caption?.title ?? "Trying moves",
      detail: `${at - floor} of ${replay.moves.length - floor}, apart from your game. ${turn}`,
      sign: signOf(position),
      mood: "aside",
      tools: [keep, done],
      steps: [first, back, forward, latest],
      unseen: caption && [{ ...forward, key: "S" }],
    };
  }
}
