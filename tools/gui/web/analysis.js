// What the engine has found out about positions, and what to ask it next.

import { CELLS } from "./cells.js";
import { Thinker } from "./thinker.js";
import { isExact } from "./words.js";

/** @import {Position, Score, Thought, Value} from "./api.js" */
/** @import {Cell} from "./cells.js" */
/** @import {Session} from "./session.js" */
/** @import {Job} from "./thinker.js" */

/**
 * @typedef {object} Findings
 * @property {Score} [score]
 * @property {Cell} [best]
 * @property {Record<Cell, Score | undefined>} moves
 * @property {Set<Pass>} passes Those that have run to their end.
 */

/**
 * @typedef {object} Pass
 * @property {boolean} everyMove Of the position shown; or else the value of
 *     each position of the game.
 * @property {"estimate" | "solve"} task
 * @property {number} milliseconds
 * @property {boolean} [distance]
 */

/**
 * @typedef {object} Mistake A move that is proven to lower its player's value.
 * @property {number} number From 1.
 * @property {Value} before
 * @property {Value} after
 * @property {Cell} [better]
 */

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
const MOST_POSITIONS = 5000;

/** @type {Record<Value, number>} */
export const WORTH = { win: 1, draw: 0, loss: -1 };
/** @type {Record<Value, Value>} */
const FOR_OPPONENT = { win: "loss", draw: "draw", loss: "win" };

/**
 * A proof is never given up for an estimate, nor a bound for a looser one.
 * @param {Score | undefined} known
 * @param {Score} news
 * @param {Pass} pass
 */
function merged(known, news, pass) {
  if (!known) return news;
  if (!known.value)
    return news.value || pass.task === "estimate" ? news : known;
  if (news.value !== known.value) return known;
  const nearer = (news.within ?? Infinity) < (known.within ?? Infinity);
  const atLeast = Math.max(known.atLeast, news.atLeast);
  return { ...(nearer ? news : known), atLeast };
}

export class Analysis {
  #session;
  /** @type {Map<string, Findings>} */
  #findings = new Map();
  /** @type {{game: object, at: number, passes: Pass[]} | undefined} */
  #deeper;
  /** Whether the engine is at work on values, which nothing else may delay. */
  seekingValues = false;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.thinker = new Thinker(onChange);
  }

  /** @param {Position} position */
  of({ fen }) {
    const findings = this.#findings.get(fen) ?? {
      moves: {},
      passes: new Set(),
    };
    this.#findings.set(fen, findings);
    return findings;
  }

  /**
   * @param {Position} position
   * @returns {Score | undefined}
   */
  scoreOf(position) {
    const { result, mover } = position;
    if (!result) return this.of(position).score;
    if (result === "both") return undefined;
    const decided = result === mover ? "win" : "loss";
    const value = result === "draw" ? "draw" : decided;
    return { value, estimate: 0, within: null, atLeast: 0 };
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

  /** How many times the usual time the user has asked for, here. */
  get patience() {
    const usual = PASSES[PASSES.length - 1].milliseconds;
    return (this.#deeper?.passes.at(-1)?.milliseconds ?? usual) / usual;
  }

  /** @returns {Mistake[]} */
  mistakes() {
    const { positions, moves } = this.#session.game;
    return moves.flatMap((_, index) => {
      const before = this.scoreOf(positions[index])?.value;
      const reply = this.scoreOf(positions[index + 1])?.value;
      const after = reply && FOR_OPPONENT[reply];
      if (!before || !after || WORTH[after] >= WORTH[before]) return [];
      const better = this.of(positions[index]).best;
      return [{ number: index + 1, before, after, better }];
    });
  }

  /** How many positions of the game have no proven value. */
  unsettled() {
    return this.#session.game.positions.filter(
      (position) => !position.result && !this.of(position).score?.value,
    ).length;
  }

  /** Gives what is still open here four times as long. */
  deepen() {
    const { game, at } = this.#session;
    const passes = (this.#deeper?.passes ?? PASSES.slice(-3)).map((pass) => ({
      ...pass,
      milliseconds: Math.min(4 * pass.milliseconds, LONGEST_MILLISECONDS),
    }));
    this.#deeper = { game, at, passes };
    this.thinker.retry();
  }

  /** Starts or stops the engine to suit the session. */
  update() {
    const { studying, game, at } = this.#session;
    if (this.#deeper?.game !== game || this.#deeper.at !== at) {
      this.#deeper = undefined;
    }
    if (this.#findings.size > MOST_POSITIONS) this.#findings.clear();
    const job = studying && !document.hidden ? this.#nextJob() : undefined;
    this.thinker.pursue(job);
    this.seekingValues = this.thinker.busy && !job?.question.distance;
  }

  /** @returns {Job | undefined} */
  #nextJob() {
    const { game, at } = this.#session;
    // Backwards, because later positions are easier and help with earlier ones.
    const wholeGame = [...game.positions.keys()].reverse();
    for (const pass of [...PASSES, ...(this.#deeper?.passes ?? [])]) {
      for (const index of pass.everyMove ? [at] : wholeGame) {
        const position = game.positions[index];
        if (!this.#needs(position, pass)) continue;
        return {
          question: { ...pass, start: position.fen, moves: [] },
          onThought: (thought) => this.#learn(position, pass, thought),
        };
      }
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
   * @param {Thought} thought
   */
  #learn(position, pass, { score, best, moves, done }) {
    const findings = this.of(position);
    if (score) {
      findings.score = merged(findings.score, score, pass);
      const { value, within, estimate } = findings.score;
      const upheld = value
        ? value === score.value && within === score.within
        : estimate === score.estimate;
      if (upheld) findings.best = best ?? undefined;
    }
    for (const [cell, news] of Object.entries(moves)) {
      findings.moves[cell] = merged(findings.moves[cell], news, pass);
    }
    if (done) findings.passes.add(pass);
  }
}
