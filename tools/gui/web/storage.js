// Keeping the session across reloads, and the game in the page's address.

/** @import {Cell, Player} from "./cells.js" */
/** @import {Position} from "./api.js" */

/**
 * @typedef {object} Line A game, and how many of its moves are on the board.
 * @property {string} start
 * @property {Cell[]} moves
 * @property {number} at
 */

/**
 * @typedef {object} Settings
 * @property {Record<Player, number | null>} levels Null for a person.
 * @property {number} milliseconds The engine's time for a move.
 * @property {boolean} paused
 * @property {boolean} analysis
 * @property {boolean} markers
 * @property {boolean} values
 * @property {boolean} sequence
 * @property {"auto" | "light" | "dark"} theme
 * @property {Pick<Position, "marks" | "mover"> | null} draft While setting up.
 * @property {Line[]} shelf Games and lines that were replaced, latest first.
 */

/** @typedef {{line: Line, settings: Settings}} Stored */

const KEY = "qubic-session-v1";

// Each tab has its own session, and a new tab takes over the latest.
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @returns {Stored | undefined} */
export function loadStored() {
  for (const store of STORES) {
    try {
      const stored = JSON.parse(window[store].getItem(KEY) ?? "null");
      if (Array.isArray(stored?.line?.moves)) return stored;
    } catch {
      // Forbidden or damaged: the address still holds the game.
    }
  }
  return undefined;
}

/** @param {Stored} stored */
export function store(stored) {
  const fragment = fragmentOf(stored.line);
  try {
    if (fragment !== location.hash) {
      history.replaceState(null, "", fragment || location.pathname);
    }
  } catch {
    // Browsers ration this; the next change catches up.
  }
  try {
    for (const name of STORES) {
      window[name].setItem(KEY, JSON.stringify(stored));
    }
  } catch {
    // Forbidden or full: the game goes on, in memory.
  }
}

/** @param {Line} line */
export function fragmentOf({ start, moves, at }) {
  const fields = [
    start && `start=${start.replace(" ", "+")}`,
    moves.length > 0 && `moves=${moves.join(".")}`,
    at < moves.length && `at=${at}`,
  ].filter(Boolean);
  return fields.length > 0 ? `#${fields.join("&")}` : "";
}

/** @returns {Line | undefined} */
export function linkedLine() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("start") && !fields.has("moves")) return undefined;
  const moves = (fields.get("moves") ?? "").split(".").filter(Boolean);
  const at = Number.parseInt(fields.get("at") ?? "", 10);
  return {
    start: fields.get("start") ?? "",
    moves,
    at: Number.isNaN(at) ? moves.length : at,
  };
}
