// Keeping the session across reloads, and the game in the page's address.
// Each tab has its own session. A new tab takes the game that changed last,
// and each setting as it was last chosen.

import { fragmentOf } from "./formats.js";
import { keep } from "./library.js";
import { lineThrough, treeOf } from "./tree.js";

/** @import {Cell, Player} from "./cells.js" */
/** @import {Position} from "./api.js" */

/** @typedef {Pick<Position, "marks" | "mover">} Draft */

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
 * @property {Draft | null} draft While setting up.
 * @property {boolean} puzzling Whether the puzzles are shown, and the game waits.
 */

/**
 * @typedef {object} Stored
 * @property {string} game As a link's fragment.
 * @property {Cell[] | null} front See Session.
 * @property {Partial<Settings>} settings
 */

/** @typedef {{start: string, moves: Cell[], at: number}} OldLine */
/** @typedef {"sessionStorage" | "localStorage"} Area */

const KEY = "qubic-session-v2";
const OLD_KEY = "qubic-session-v1";
// Present in a tab once the page has taken over its address.
const SETTLED_KEY = "qubic-settled";

/** @type {Stored | undefined} As this tab last knew it. */
let previous;

/**
 * Release 1.0 had one line, and a shelf of earlier ones. Lines that begin alike
 * become one game's side lines, and the other games go to the library.
 * @param {{line: OldLine, settings?: Settings & {shelf?: OldLine[]}}} old
 * @returns {Stored}
 */
function migrate({ line, settings: old }) {
  const { shelf = [], paused = false, ...settings } = old ?? {};
  /** @type {Map<string, OldLine[]>} */
  const games = new Map();
  for (const each of [line, ...shelf]) {
    const opening = `${each.start} ${each.moves[0]}`;
    games.set(opening, [...(games.get(opening) ?? []), each]);
  }
  const studies = [...games.values()].map((lines) => {
    const tree = treeOf(lines.map(({ moves }) => moves));
    const [{ start, moves, at }] = lines;
    return { start, tree, line: lineThrough(tree, moves), at };
  });
  const now = Date.now();
  studies.forEach((study, age) => keep(study, undefined, now - age));
  if (old?.draft) keep(old.draft);
  const front = paused ? null : line.moves;
  return { game: fragmentOf(studies[0]), front, settings };
}

/**
 * @param {Area} area
 * @param {Stored} stored
 */
function write(area, stored) {
  try {
    window[area].setItem(KEY, JSON.stringify(stored));
  } catch {
    // Forbidden or full: the game goes on, in memory.
  }
}

/**
 * @param {Area} area
 * @returns {Stored | undefined}
 */
function read(area) {
  try {
    const stored = JSON.parse(window[area].getItem(KEY) ?? "null");
    if (typeof stored?.game === "string" && stored.settings) return stored;
    const old = window[area].getItem(OLD_KEY);
    if (old === null) return undefined;
    const migrated = migrate(JSON.parse(old));
    write(area, migrated);
    return migrated;
  } catch {
    // Forbidden or damaged: the address still holds the game.
    return undefined;
  }
}

/**
 * Whether the address is the page's own, and not a link that is yet to be
 * followed. A reload asks for the address as it then was, though the game may
 * go on for a moment.
 */
function isReloadOfOwnAddress() {
  const [arrival] = performance.getEntriesByType("navigation");
  const reloaded =
    arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  try {
    if (!reloaded) sessionStorage.removeItem(SETTLED_KEY);
    return sessionStorage.getItem(SETTLED_KEY) !== null;
  } catch {
    return false;
  }
}
const ownAddress = isReloadOfOwnAddress();

/** The stored session, and whether the address is only its echo. */
export function loadStored() {
  const [shared, own] = [read("localStorage"), read("sessionStorage")];
  const echo = own !== undefined && (ownAddress || own.game === location.hash);
  return { stored: own ?? shared, echo };
}

/**
 * Leaves alone whatever this tab has not changed.
 * @param {Stored} stored
 * @param {Stored} before
 */
function share(stored, before) {
  /** @type {(a: unknown, b: unknown) => boolean} */
  const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);
  /** @param {Stored} session */
  const table = ({ game, front, settings }) => {
    const { levels, paused, draft, puzzling } = settings;
    return { game, front, settings: { levels, paused, draft, puzzling } };
  };
  const shared = read("localStorage") ?? stored;
  const latest = table(differ(table(stored), table(before)) ? stored : shared);
  const was = new Map(Object.entries(before.settings));
  const chosen = Object.entries(stored.settings).filter(([name, value]) =>
    differ(value, was.get(name)),
  );
  const settings = { ...shared.settings, ...Object.fromEntries(chosen) };
  Object.assign(settings, latest.settings);
  write("localStorage", { ...latest, settings });
}

/**
 * The first call only notes the session with which the tab begins.
 * @param {Stored} stored
 */
export function store(stored) {
  if (previous) {
    write("sessionStorage", stored);
    share(stored, previous);
    try {
      if (stored.game !== location.hash) {
        history.replaceState(null, "", pageAddress() + stored.game);
      }
      sessionStorage.setItem(SETTLED_KEY, "");
    } catch {
      // Browsers ration new addresses; the next change catches up.
    }
  }
  previous = structuredClone(stored);
}

/** Without the game. */
export function pageAddress() {
  return location.href.split("#")[0];
}
