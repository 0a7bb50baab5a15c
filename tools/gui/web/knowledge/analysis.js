// What the engine has said about positions, and what to ask it next.

import { changed } from "../changes.js";
import { CELLS } from "../moves/cells.js";
import { ask } from "./api.js";
import { Answers } from "./queue.js";
import { isExact } from "./words.js";

/** @import {Cursor, Position, Replay} from "../moves/cursor.js" */
/** @import {EngineReport, Score, ThinkRequest} from "./api.js" */
/** @import {Job} from "./queue.js" */

/**
 * A pass is about every move of the position shown, or else about the value of
 * each position of the line.
 * @typedef {Omit<ThinkRequest, "start" | "moves">} Pass
 */
/** @typedef {EngineReport & {passes: Set<Pass>}} Findings With the finished passes. */

/** @type {Pass[]} Quick answers first, so that the page fills evenly. */
const PASSES = [
  { everyMove: true, task: "estimate", milliseconds: 200 },
  { everyMove: true, task: "solve", milliseconds: 1000 },
  { everyMove: false, task: "estimate", milliseconds: 150 },
  { everyMove: false, task: "solve", milliseconds: 2000 },
  { everyMove: true, task: "solve", milliseconds: 15_000 },
  { everyMove: true, task: "solve", milliseconds: 10_000, distance: true },
];
const LONGEST_MILLISECONDS = 600_000;

/**
 * Each pass starts afresh, so its first reports may say less than is known. One
 * of the two is kept whole: the page draws no conclusion of its own.
 * @param {Score} update
 * @param {Score | null | undefined} known
 * @param {Pass} pass
 */
function supersedes(update, known, pass) {
  if (!known?.value)
    return !known || !!update.value || pass.task === "estimate";
  /** @param {Score} score */
  const gap = ({ within, atLeast }) => (within ?? CELLS.length) - atLeast;
  return update.value === known.value && gap(update) <= gap(known);
}

export class Analysis {
  /** @type {Answers<Findings>} */
  #findings = new Answers();
  /** @type {{position: Position, passes: Pass[]} | undefined} */
  #deeper;

  /** @param {Position} position */
  of({ fen }) {
    let findings = this.#findings.get(fen);
    if (!findings) {
      findings = { score: null, best: null, moves: {}, passes: new Set() };
      this.#findings.set(fen, findings);
    }
    return findings;
  }

  /** @param {Position} position */
  tally(position) {
    const counts = { win: 0, draw: 0, loss: 0, open: 0 };
    const { moves } = this.of(position);
    for (const cell of position.result ? [] : CELLS) {
      if (!position.marks[cell]) counts[moves[cell]?.value ?? "open"] += 1;
    }
    return counts;
  }

  /**
   * Whether a move is proven to win or lose, but not how soon.
   * @param {Position} position
   */
  unmeasured(position) {
    return Object.values(this.of(position).moves).some(
      (score) => score?.value && score.value !== "draw" && !isExact(score),
    );
  }

  /**
   * How many of its positions have no proven value.
   * @param {Replay} replay
   */
  unsettled({ positions }) {
    return positions.filter(
      (position) => !position.result && !this.of(position).score?.value,
    ).length;
  }

  /** How many times the usual time the user has asked for, here. */
  get patience() {
    const usual = PASSES[PASSES.length - 1].milliseconds;
    return (this.#deeper?.passes.at(-1)?.milliseconds ?? usual) / usual;
  }

  /**
   * Gives what is still open four times as long, while the board stays here.
   * @param {Position} position
   */
  deepen(position) {
    const passes = (this.#deeper?.passes ?? PASSES.slice(-3)).map((pass) => ({
      ...pass,
      milliseconds: Math.min(4 * pass.milliseconds, LONGEST_MILLISECONDS),
    }));
    this.#deeper = { position, passes };
  }

  /**
   * @param {Cursor} board
   * @returns {Job & {seeksValues: boolean} | undefined}
   */
  job({ replay, position: shown }) {
    if (this.#deeper?.position !== shown) this.#deeper = undefined;
    // Backwards, because later positions are easier and help with earlier ones.
    const wholeLine = replay.positions.toReversed();
    for (const pass of [...PASSES, ...(this.#deeper?.passes ?? [])]) {
      const positions = pass.everyMove ? [shown] : wholeLine;
      const position = positions.find((each) => this.#needs(each, pass));
      if (!position) continue;
      const request = { ...pass, start: position.fen, moves: [] };
      return {
        lane: "analyst",
        key: JSON.stringify(request),
        seeksValues: !pass.distance,
        run: async (signal) => {
          const learn = this.#learn.bind(this, position, pass);
          learn(await ask("think", request, signal, learn));
          this.of(position).passes.add(pass);
        },
      };
    }
    return undefined;
  }

  /**
   * @param {Position} position
   * @param {Pass} pass
   */
  #needs(position, pass) {
    const { passes, score } = this.of(position);
    if (position.result || passes.has(pass)) return false;
    if (pass.distance) return this.unmeasured(position);
    return pass.everyMove ? this.tally(position).open > 0 : !score?.value;
  }

  /**
   * @param {Position} position
   * @param {Pass} pass
   * @param {EngineReport} report
   */
  #learn(position, pass, { score, best, moves }) {
    const findings = this.of(position);
    if (score && supersedes(score, findings.score, pass)) {
      Object.assign(findings, { score, best });
    }
    for (const [cell, update] of Object.entries(moves)) {
      if (supersedes(update, findings.moves[cell], pass)) {
        findings.moves[cell] = update;
      }
    }
    changed();
  }
}
