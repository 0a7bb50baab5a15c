// The puzzles' side of the page. The game stays in the session meanwhile.

import { fetchGame } from "./api.js";
import { other } from "./cells.js";
import {
  byId,
  dataAt,
  fill,
  find,
  html,
  icon,
  onClick,
  patch,
  setEnabled,
  setText,
} from "./dom.js";
import { PuzzleRun } from "./puzzle.js";
import {
  HARDEST,
  fetchPuzzles,
  inGroup,
  nextPuzzle,
  progress,
  refreshProgress,
  saveProgress,
} from "./puzzle_book.js";
import { recovery, reportFailure } from "./recovery.js";
import { plainScene } from "./scene.js";
import { counted, sentence } from "./words.js";

/** @import {Cell} from "./cells.js" */
/** @import {Puzzle} from "./puzzle_book.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, {name: string, task: string}>} */
const GROUPS = {
  mixed: { name: "Mixed", task: "" },
  win: { name: "Win", task: "Complete a line of four." },
  block: {
    name: "Block",
    task: "Find the line that is about to be completed, and block it.",
  },
  fork: { name: "Fork", task: "Make two threats with one move, and then win." },
  sequence: {
    name: "Forced sequence",
    task: "Keep making three in a line, so that each reply is forced, until you have two threats at once.",
  },
  quiet: {
    name: "Quiet win",
    task: "No forced sequence works here. Only one move wins.",
  },
  hold: {
    name: "Hold",
    task: "There is no threat yet, but only one move does not lose.",
  },
};

/** @type {Record<string, string | undefined>} */
const SIGNS = { wrong: "alert", solved: "tick" };

/** @param {PuzzleRun} run */
function goalInWords({ puzzle: { theme, line }, game }) {
  const { mover } = game.positions[0];
  if (theme === "sequence")
    return `${mover} to win in ${(line.length + 1) / 2}`;
  if (theme === "block") return `${mover} to stop ${other(mover)}`;
  return `${mover} to ${theme === "hold" ? "hold the draw" : "move and win"}`;
}

/**
 * @param {PuzzleRun} run
 * @returns {[title: string, text: string]}
 */
function stateInWords(run) {
  const { state, puzzle, game, made, rest } = run;
  if (state === "wrong") {
    const more = game.moves.length > made + 1 ? " Press › to see why." : "";
    return ["Not that one", sentence(run.fault) + more];
  }
  if (state === "solved") {
    const unaided = run.unaided ? ", at the first try" : "";
    return ["Solved", `${game.moves[0]} is right${unaided}.`];
  }
  if (state === "shown") {
    const more = rest.length > 1 ? " Press › for the rest." : "";
    return ["The solution", `${rest[0]} is right.${more}`];
  }
  let text = GROUPS[puzzle.group].task;
  if (made > 0) {
    const { mover } = game.positions[made - 1];
    text = `Right. ${mover} answered ${game.moves[made - 1]}: ${counted(run.left, "move")} to go.`;
  }
  if (run.hints === 1) text = `Look in layer ${rest[0][0]}.`;
  if (run.hints > 1) text = `Try ${rest[0]}.`;
  return [goalInWords(run), state === "judging" ? "Checking…" : text];
}

export class PuzzlePanel {
  #session;
  #onChange;
  /** @type {Puzzle[]} */
  #puzzles = [];
  /** @type {PuzzleRun | undefined} */
  #run;
  /** Counts the puzzles asked for, so that only the last is opened. */
  #asked = 0;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    onClick("puzzles", () => {
      session.set({ puzzling: !session.settings.puzzling });
      if (!this.#run) void this.#open();
    });
    recovery.addEventListener("back", () => {
      if (!this.#run) void this.#open();
    });
    onClick("puzzle-hint", () => this.#run?.hint());
    onClick("puzzle-retry", () => this.#run?.retry());
    onClick("puzzle-reveal", () => this.#run?.reveal());
    onClick("puzzle-back", () => this.#run?.step(-1));
    onClick("puzzle-forward", () => this.#run?.step(1));
    onClick("puzzle-next", () => this.#openAnother());
    onClick("puzzle-study", () => this.#study());
    byId("groups").addEventListener("click", (event) => {
      const group = dataAt(event, "group");
      if (!group) return;
      this.#openAnother({ group });
      byId("board").scrollIntoView({ block: "nearest" });
    });
    const level = find("puzzle-level", HTMLSelectElement);
    for (let each = 1; each <= HARDEST; each += 1)
      level.add(new Option(`${each}`));
    level.addEventListener("change", () => {
      this.#openAnother({ level: Number(level.value) });
    });
    void this.#open();
  }

  /** Undefined while the game is shown. */
  get scene() {
    if (!this.#session.settings.puzzling) return undefined;
    return this.#run?.scene ?? plainScene({});
  }

  get position() {
    return this.#run?.position;
  }

  /** @param {Cell} cell */
  play(cell) {
    void this.#run?.play(cell);
  }

  /** @param {{group?: string, level?: number}} [choice] */
  #openAnother(choice) {
    saveProgress({ ...choice, current: "" });
    void this.#open();
  }

  /** The puzzle that was left unsolved, or else a new one. */
  async #open() {
    if (!this.#session.settings.puzzling) return;
    const asked = ++this.#asked;
    try {
      if (this.#puzzles.length === 0) this.#puzzles = await fetchPuzzles();
      const { current } = refreshProgress();
      const puzzle =
        this.#puzzles.find(({ start }) => start === current) ??
        nextPuzzle(this.#puzzles, this.#run?.puzzle);
      const game = await fetchGame(puzzle.start, []);
      if (asked !== this.#asked) return;
      saveProgress({ current: puzzle.start });
      this.#run = new PuzzleRun(puzzle, game, this.#onChange);
      this.#onChange();
    } catch (error) {
      reportFailure(error);
    }
  }

  async #study() {
    if (!this.#run) return;
    const { game, at } = this.#run;
    const study = { start: game.start, tree: [game.moves], line: 0, at };
    await this.#session.setAside(study, null, { analysis: true });
  }

  /** @param {string} [prompt] It takes the place of the task. */
  draw(prompt) {
    const { puzzling } = this.#session.settings;
    document.body.classList.toggle("solving", puzzling);
    setText("puzzles", puzzling ? "Back to your game" : "Puzzles");
    const run = this.#run;
    if (!puzzling || !run) return;
    const [title, text] = stateInWords(run);
    const { state, finished, hasLine, game, at } = run;
    setText("puzzle-title", title);
    setText("puzzle-text", (state === "trying" && prompt) || text);
    fill(byId("puzzle-mark"), icon(SIGNS[state] ?? game.positions[0].mover));
    byId("puzzle-head").dataset.state = state;
    byId("puzzle-hint").hidden = hasLine;
    byId("puzzle-retry").hidden = state !== "wrong";
    byId("puzzle-reveal").hidden = finished;
    byId("puzzle-study").hidden = !finished;
    byId("puzzle-steps").hidden = !hasLine;
    byId("puzzle-next").classList.toggle("primary", finished);
    setText("puzzle-next", finished ? "Next puzzle" : "Skip");
    setEnabled("puzzle-hint", state === "trying" && run.hints < 2);
    setEnabled("puzzle-back", at > 0);
    setEnabled("puzzle-forward", at < game.moves.length);
    this.#drawProgress(run.puzzle);
  }

  /** @param {Puzzle} puzzle */
  #drawProgress({ group: shown, difficulty }) {
    const { level, group: chosen, results } = progress();
    const select = find("puzzle-level", HTMLSelectElement);
    const rounded = `${Math.round(level)}`;
    if (select.value !== rounded) select.value = rounded;
    setText(
      "puzzle-about",
      `${GROUPS[shown].name}, difficulty ${difficulty} of ${HARDEST}`,
    );
    const buttons = Object.entries(GROUPS).map(([group, { name }]) => {
      const all = inGroup(this.#puzzles, group);
      const solved = all.filter(({ start }) => results[start]).length;
      return html(
        "button",
        {
          type: "button",
          "data-group": group,
          "aria-pressed": group === chosen,
        },
        html("span", {}, name),
        html("small", {}, `${solved} of ${all.length}`),
      );
    });
    patch(byId("groups"), buttons);
  }
}
