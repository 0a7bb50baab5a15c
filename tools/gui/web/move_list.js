// The tree of moves: the main line in two columns, and side lines between.

import { other } from "./cells.js";
import { byId, dataAt, html, icon, onClick, patch, setEnabled } from "./dom.js";
import { branches, lineThrough } from "./tree.js";

/** @import {Cell} from "./cells.js" */
/** @import {Session} from "./session.js" */

export class MoveList {
  #session;
  #list = byId("moves");
  /** @type {Map<string, string>} Moves are known by their paths: "000.111". */
  #marks = new Map();
  #scrolledTo = "";
  /** @type {string | undefined} It is under the pointer, and must stay there. */
  #clicked;

  /**
   * @param {Session} session
   * @param {(cell: Cell | undefined) => void} point
   */
  constructor(session, point) {
    this.#session = session;
    onClick("leave-line", () => session.leaveSideLine());
    onClick("promote", () => session.makeMainLine());
    onClick("delete", () => session.deleteMove());
    const list = this.#list;
    list.addEventListener("click", (event) => {
      const path = dataAt(event, "path");
      if (!path) return;
      this.#clicked = path;
      void session.visit(path.split("."));
    });
    list.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#switchBranch(event.key === "ArrowUp" ? -1 : 1);
    });
    list.addEventListener("pointerover", (event) => {
      if (event.pointerType === "touch") return;
      point(dataAt(event, "path")?.split(".").at(-1));
    });
    list.addEventListener("pointerleave", () => point(undefined));
  }

  /**
   * To another of the moves that were tried in place of the last one.
   * @param {1 | -1} direction
   */
  #switchBranch(direction) {
    const { tree, played } = this.#session;
    const stem = played.slice(0, -1);
    const choices = branches(tree, stem);
    const move = choices[choices.indexOf(played.at(-1) ?? "") + direction];
    if (move) void this.#session.visit([...stem, move]);
  }

  /**
   * @param {{number: number}[]} mistakes In the line that is being followed.
   * @param {{number: number}[]} slips The moves there that lost time.
   */
  draw(mistakes, slips) {
    const { game, at, study } = this.#session;
    /** @param {{number: number}} move */
    const pathTo = ({ number }) => game.moves.slice(0, number).join(".");
    this.#marks.clear();
    for (const move of slips) this.#marks.set(pathTo(move), "?!");
    for (const move of mistakes) this.#marks.set(pathTo(move), "??");
    byId("leave-line").hidden = byId("promote").hidden = study.line === 0;
    setEnabled("delete", at > 0);
    const focused = this.#list.contains(document.activeElement);
    patch(this.#list, this.#drawMainLine());
    this.#reveal(focused);
  }

  #drawMainLine() {
    const [main] = this.#session.tree;
    const items = [];
    for (let row = 0; row < main.length; row += 2) {
      const paths = [row + 1, row + 2]
        .filter((length) => length <= main.length)
        .map((length) => main.slice(0, length));
      items.push(...paths.map((path) => this.#drawMove(path, false)));
      items.push(...paths.flatMap((path) => this.#drawAlternatives(path)));
    }
    return items;
  }

  /**
   * The side lines that begin with another move in place of the path's last.
   * @param {Cell[]} path
   * @returns {HTMLElement[]}
   */
  #drawAlternatives(path) {
    const { tree } = this.#session;
    const stem = path.slice(0, -1);
    return branches(tree, stem)
      .slice(1)
      .map((move) => {
        const line = tree[lineThrough(tree, [...stem, move])];
        const block = html("div", { class: "side-line" });
        for (let length = path.length; length <= line.length; length += 1) {
          const moves = line.slice(0, length);
          block.append(this.#drawMove(moves, true));
          if (length > path.length) {
            block.append(...this.#drawAlternatives(moves));
          }
        }
        return block;
      });
  }

  /**
   * @param {Cell[]} moves The move, after those that lead to it.
   * @param {boolean} aside
   */
  #drawMove(moves, aside) {
    const { game, played, tree } = this.#session;
    const [path, number] = [moves.join("."), moves.length];
    const move = moves[number - 1];
    const first = game.positions[0].mover;
    const mover = number % 2 === 1 ? first : other(first);
    const current = path === played.join(".");
    const mark = this.#marks.get(path);
    const label = [
      `Move ${number}, ${mover} ${move}`,
      aside && "in a side line",
      mark && (mark === "??" ? "a mistake" : "loses time"),
    ];
    return html(
      "button",
      {
        type: "button",
        tabindex: current || (!played[0] && path === tree[0][0]) ? 0 : -1,
        "data-path": path,
        "aria-current": current || undefined,
        "aria-label": label.filter(Boolean).join(", "),
      },
      html("small", {}, `${number}`),
      icon(mover),
      move,
      mark && html("b", { "data-mark": mark }, mark),
    );
  }

  /**
   * Scrolls no further than it takes to show the current move.
   * @param {boolean} focus
   */
  #reveal(focus) {
    const list = this.#list;
    const path = this.#session.played.join(".");
    const place = `${path} in ${list.clientHeight}`;
    const current = list.querySelector('[tabindex="0"]');
    if (place === this.#scrolledTo || !(current instanceof HTMLElement)) return;
    this.#scrolledTo = place;
    if (focus) current.focus({ preventScroll: true });
    if (path === this.#clicked) return;
    this.#clicked = undefined;
    const { offsetTop: top, offsetHeight: height } = current;
    const least = top + height + 4 - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), top - 4);
  }
}
