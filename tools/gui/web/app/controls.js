// What stands above and below the board: the game's controls, or an overlay's.

import { hintInWords, resultInWords } from "../knowledge/words.js";
import { PLAYERS } from "../moves/cells.js";
import { Course } from "../overlays/course.js";
import { Retry } from "../overlays/retry.js";
import { progress } from "../storage/progress.js";
import { hintCommand, signOf, stepsOf, travelsOf } from "../view/commands.js";

/** @import {Command, Controls} from "../view/commands.js" */
/** @import {App} from "./app.js" */

/**
 * @param {App} app
 * @returns {Command | undefined}
 */
function pauseOf(app) {
  const { game, settings, queue } = app;
  const anyEngine = PLAYERS.some((side) => settings.levels[side] !== null);
  if (!anyEngine || game.position.result) return undefined;
  const common = {
    id: "pause",
    title: "Pause or resume the engine",
    key: "P",
    once: true,
  };
  if (game.enginesTurn && (!game.engineIsDue || queue.stalled("player"))) {
    const run = () => game.resume().then(() => queue.retry());
    return { ...common, label: "Let the engine move", primary: true, run };
  }
  const label = settings.paused ? "Resume engine" : "Pause engine";
  return { ...common, label, run: () => app.set({ paused: !settings.paused }) };
}

/**
 * @param {App} app
 * @returns {Command | undefined}
 */
function offerOf(app) {
  const { game, review, settings } = app;
  const point = app.turningPoint;
  if (point?.retry) {
    const { mover } = game.replay.positions[point.number - 1];
    const own = settings.levels[mover] === null;
    const about = own ? undefined : "The engine’s move, for you to improve";
    const problem = { ...point.retry, about };
    const run = () => app.cover(new Retry({ problem }));
    return {
      label: own ? "Try it again" : `Try it as ${mover}`,
      primary: own,
      run,
    };
  }
  if (game.position.result && game.at > 0) {
    const disabled = review?.seeking && app.queue.busy("teacher");
    return {
      label: "See why",
      primary: true,
      disabled,
      run: () => app.seeWhy(),
    };
  }
  const untouched =
    game.snapshot.game === "" && !game.enginesTurn && !settings.paused;
  if (untouched && progress.lessons.length === 0) {
    return { label: "Learn to play", run: () => app.cover(new Course()) };
  }
  return pauseOf(app);
}

/** @param {App} app */
function detailOf({ game, hint, queue, review }) {
  const { position, replay, at } = game;
  if (review?.seeking) return "Looking for the deciding move…";
  if (hint?.cell) return hintInWords(hint.cell, hint.score?.value);
  if (hint && queue.busy("player")) return "Looking for a hint…";
  if (at > 0) {
    const last = `${replay.positions[at - 1].mover} played ${replay.moves[at - 1]}`;
    return game.onSideLine ? `Side line: ${last}` : last;
  }
  return position.result || game.enginesTurn ? "" : "Choose any empty cell";
}

/**
 * @param {App} app
 * @returns {Controls}
 */
function gameControls(app) {
  const { game, queue } = app;
  const { mover, result } = game.position;
  const thinking = game.engineIsDue && !queue.stalled("player");
  const turn = `${mover} ${thinking ? "is thinking" : "to move"}`;
  const hint = hintCommand(result !== null || game.engineIsDue, () => {
    app.hint = { fen: game.position.fen };
    queue.retry();
  });
  return {
    title: result ? resultInWords(result) : turn,
    detail: detailOf(app),
    sign: signOf(game.position),
    mood: queue.busy("player") ? "thinking" : "",
    offer: offerOf(app),
    tools: [...travelsOf(game), hint],
    steps: stepsOf(game),
    unseen: [
      pauseOf(app),
      { label: "Back to game", key: "M", run: () => game.leaveSideLine() },
      {
        label: "Analysis",
        key: "A",
        run: () => app.set({ analysis: !app.analysing }),
      },
    ],
  };
}

/**
 * Lays the forced sequence over the board, if there is one.
 * @param {App} app
 * @returns {Command | undefined}
 */
export function stepThroughSequence(app) {
  const board = app.studied;
  const sequence = board && app.sequences.at(board);
  if (!board || typeof sequence !== "object") return undefined;
  const { first, moves, made } = sequence;
  const caption = {
    title: "The forced sequence",
    text: `Each of ${first}’s moves makes a threat that has to be blocked, until one makes a fork.`,
    from: board.at - made,
    forced: true,
  };
  const run = () => app.showLine(moves, caption, made);
  return { id: "step", label: "Step through it", key: "S", run };
}

/** @param {App} app */
export function controlsOf(app) {
  return app.overlay?.controls(app) ?? gameControls(app);
}
