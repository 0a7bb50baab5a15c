// The analysis in words: the verdict, the forced sequence and the mistakes.

import {
  byId,
  find,
  html,
  onClick,
  patch,
  setAttributes,
  setText,
} from "./dom.js";
import { Graph } from "./graph.js";
import {
  adviceInWords,
  counted,
  mistakeInWords,
  noSequenceInWords,
  resultInWords,
  slipInWords,
  verdictInWords,
} from "./words.js";

/** @import {Analysis} from "./analysis.js" */
/** @import {Reasons} from "./reasons.js" */
/** @import {Sequences} from "./sequences.js" */
/** @import {Session} from "./session.js" */

const SWITCHES = /** @type {const} */ ([
  "analysis",
  "markers",
  "values",
  "sequence",
]);

export class AnalysisPanel {
  #session;
  #analysis;
  #sequences;
  #reasons;
  #graph;

  /**
   * @param {Session} session
   * @param {Analysis} analysis
   * @param {Sequences} sequences
   * @param {Reasons} reasons
   */
  constructor(session, analysis, sequences, reasons) {
    this.#reasons = reasons;
    this.#session = session;
    this.#analysis = analysis;
    this.#sequences = sequences;
    this.#graph = new Graph(find("graph", SVGSVGElement), session);
    for (const name of SWITCHES) {
      const box = find(`show-${name}`, HTMLInputElement);
      box.addEventListener("change", () => {
        session.set({ [name]: box.checked });
        analysis.thinker.retry();
        sequences.retry();
      });
    }
    onClick("deepen", () => analysis.deepen());
    onClick("step", () => sequences.step());
  }

  draw() {
    const { settings } = this.#session;
    for (const name of SWITCHES) {
      find(`show-${name}`, HTMLInputElement).checked = settings[name];
    }
    document.body.classList.toggle("analysing", settings.analysis);
    if (!settings.analysis) return;
    this.#drawVerdict();
    this.#drawTally();
    this.#drawSequence();
    this.#drawMistakes();
    this.#graph.draw(this.#analysis);
  }

  #drawVerdict() {
    const { position } = this.#session;
    const findings = this.#analysis.of(position);
    const { score } = findings;
    let verdict = this.#analysis.thinker.busy ? "Thinking…" : "No verdict";
    if (score) verdict = verdictInWords(score, position.mover);
    if (position.result) verdict = resultInWords(position.result);
    setText("verdict", verdict);
    setText("best", adviceInWords(findings));
    const certainty = score?.value ? "proven" : "estimate";
    setText("certainty", score ? certainty : "");
    byId("certainty").className = certainty;
  }

  #drawTally() {
    const { position } = this.#session;
    const analysis = this.#analysis;
    const tally = analysis.tally(position);
    byId("tally").hidden = position.result !== null;
    for (const [name, count] of Object.entries(tally)) {
      setText(`count-${name}`, String(count));
      byId(`share-${name}`).style.flexGrow = String(count);
    }
    const { busy } = analysis.thinker;
    const open =
      tally.open + analysis.unsettled() > 0 || analysis.unmeasured(position);
    byId("deepen").hidden = busy || !open;
    setAttributes(byId("analysis"), { "aria-busy": busy });
  }

  #drawSequence() {
    const sequence = this.#sequences.current;
    byId("sequence").hidden = this.#session.position.result !== null;
    byId("sequence-controls").hidden = typeof sequence === "string";
    if (typeof sequence === "string") {
      setText(
        "sequence-text",
        noSequenceInWords(sequence, this.#session.position),
      );
      return;
    }
    const { attacker, moves, made } = sequence;
    const length = counted((moves.length + 1) / 2, "move");
    const left = made ? `: ${Math.ceil((moves.length - made) / 2)} to go` : "";
    setText(
      "sequence-text",
      `${attacker} has a forced sequence of ${length}${left}.`,
    );
    setText("step", `Play step ${made + 1}: ${moves[made]}`);
  }

  #drawMistakes() {
    const { game } = this.#session;
    const mistakes = this.#analysis.mistakes();
    /** @type {(number: number, mark: string, text: string) => HTMLElement} */
    const entry = (number, mark, text) =>
      html(
        "button",
        { type: "button", "data-at": number - 1 },
        html("b", { "aria-hidden": true, "data-mark": mark }, mark),
        text,
      );
    // The last mistake is the one that decided the game.
    patch(byId("mistakes"), [
      ...mistakes
        .toReversed()
        .map((each) => entry(each.number, "??", mistakeInWords(each, game))),
      ...this.#reasons
        .slips()
        .toReversed()
        .map((each) => entry(each.number, "?!", slipInWords(each, game))),
    ]);
    const open = this.#analysis.unsettled();
    const flawless = mistakes.length === 0 && game.moves.length > 0;
    const settled = flawless ? "No move changed the value." : "";
    const unsettled = `${counted(open, "position")} not settled.`;
    setText("graph-note", open > 0 ? unsettled : settled);
  }
}
