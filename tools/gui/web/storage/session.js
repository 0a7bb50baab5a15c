// Keeping the session across reloads, and the game in the page's address.
// Each tab has its own session. A new tab takes the game that changed last,
// and each setting as it was last chosen.

import { pageAddress, readFragment } from "../moves/formats.js";
import { ownKey, read, remove, write } from "./areas.js";
import { readOldSession } from "./old_sessions.js";

/** @import {Cell, Player} from "../moves/cells.js" */
/** @import {History, Snapshot} from "../moves/history.js" */
/** @import {Area} from "./areas.js" */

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
 */

/** @typedef {{kind: string, [part: string]: any}} OverlayMemo */
/**
 * The game that "See why" was asked about, whether it has yet to go to the move
 * that it finds, and whether it shows the reasons.
 * @typedef {{start: string, moves: Cell[], seeking: boolean, reasons: boolean}} Review
 */
/** @typedef {Snapshot & History & {overlay?: OverlayMemo, review?: Review, settings: Settings}} Session */

const KEY = ownKey("session-v3");
// Present in a tab once the page has taken over its address. The address's own
// state would not do: it is lost if the address changes during a reload.
const SETTLED_KEY = ownKey("settled-v1");

/** @type {Settings} */
const DEFAULTS = {
  levels: { X: null, O: 3 },
  milliseconds: 1000,
  paused: false,
  analysis: false,
  markers: true,
  values: true,
  sequence: false,
  theme: "auto",
};

/** @type {Session | undefined} As this tab last knew it. */
let previous;

/**
 * Parts that are missing or damaged take their first values.
 * @param {any} stored
 * @returns {Session}
 */
function mended({ game, front = [], live, past, future, settings, ...open }) {
  /** @param {any} list */
  const steps = (list) =>
    Array.isArray(list)
      ? list.filter((step) => typeof step?.game === "string")
      : [];
  const chosen = Object.entries(DEFAULTS).map(([name, usual]) => {
    const value = settings?.[name] ?? usual;
    return [name, typeof value === typeof usual ? value : usual];
  });
  const sound = Object.fromEntries(chosen);
  const { X = null, O = null } = sound.levels;
  return {
    game: String(game ?? ""),
    front: Array.isArray(front) ? front : null,
    live: live === true,
    past: steps(past),
    future: steps(future),
    overlay: open.overlay,
    review: Array.isArray(open.review?.moves) ? open.review : undefined,
    settings: { ...sound, levels: { X, O } },
  };
}

/** @param {Area} area */
function readSession(area) {
  const current = read(area, KEY);
  const stored = current ?? readOldSession(area);
  if (!stored) return undefined;
  if (!current) write(area, KEY, stored);
  return { session: mended(stored), migrated: !current };
}

/** The stored session, and the address's game if that is a link to follow. */
export function loadSession() {
  const shared = readSession("localStorage");
  const own = readSession("sessionStorage");
  const [arrival] = performance.getEntriesByType("navigation");
  const reloaded =
    arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  // A reload asks for the address as it then was, though the game may go on for
  // a moment; and an earlier release's address holds less than its session.
  if (!reloaded) remove("sessionStorage", SETTLED_KEY);
  else if (own?.migrated && !history.state)
    write("sessionStorage", SETTLED_KEY, true);
  const settled = read("sessionStorage", SETTLED_KEY);
  const echo = own && (own.session.game === location.hash || settled);
  const session = (own ?? shared)?.session ?? mended({});
  return { session, link: echo ? undefined : readFragment(location.hash) };
}

/** @type {(a: unknown, b: unknown) => boolean} */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** @param {Session} session */
const movesOf = ({ game }) => game.replace(/&(at|view)=.*/, "");

/** @type {<T extends object>(shared: T, now: T, before: T) => T} */
function withChanges(shared, now, before) {
  const was = new Map(Object.entries(before));
  const news = Object.entries(now).filter(([name, value]) =>
    differ(value, was.get(name)),
  );
  return { ...shared, ...Object.fromEntries(news) };
}

/**
 * Leaves alone whatever this tab has not changed. The players belong to a game,
 * and only a change to its moves makes a game the latest.
 * @param {Session} session
 * @param {Session} before
 */
function share(session, before) {
  const shared = mended(read("localStorage", KEY) ?? session);
  const settings = withChanges(
    shared.settings,
    session.settings,
    before.settings,
  );
  let latest = shared;
  if (movesOf(session) !== movesOf(before)) latest = session;
  else if (movesOf(session) === movesOf(shared))
    latest = { ...withChanges(shared, session, before), settings };
  const { levels, paused } = latest.settings;
  write("localStorage", KEY, {
    ...latest,
    settings: { ...settings, levels, paused },
  });
}

/**
 * Notes the session with which the tab begins, which is no news to other tabs.
 * @param {Session} session
 */
export function beginSession(session) {
  previous = session;
  // Failing that, a reload falls back on the address and not on an older game.
  if (!write("sessionStorage", KEY, session)) remove("sessionStorage", KEY);
}

/** @param {Session} session No part of it may be changed afterwards. */
export function saveSession(session) {
  if (previous && differ(session, previous)) {
    share(session, previous);
    beginSession(session);
  }
  if (!read("sessionStorage", SETTLED_KEY)) {
    write("sessionStorage", SETTLED_KEY, true);
  }
  if (session.game === location.hash && history.state) return;
  try {
    // No earlier release gave its address a state.
    history.replaceState({}, "", pageAddress() + session.game);
  } catch {
    // Browsers limit how often the address may change. A later call will succeed.
  }
}
