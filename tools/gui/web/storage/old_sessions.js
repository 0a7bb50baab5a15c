// The sessions that releases 1.0 and 1.1 stored, in today's form. Their keys
// are left as they are, since another copy of the site may need them too.

import { sameMoves } from "../moves/cells.js";
import { fragmentOf, readFragment } from "../moves/formats.js";
import { plainStudy } from "../moves/tree.js";
import { read } from "./areas.js";
import { isDraft, keep } from "./library.js";

/** @import {Cell} from "../moves/cells.js" */
/** @import {Area} from "./areas.js" */

/** @typedef {{start: string, moves: Cell[], at: number}} OldLine */

/**
 * Version 1 had one game, and a shelf of earlier ones, which go to the library.
 * @param {{line: OldLine, settings: {shelf?: OldLine[], paused?: boolean}}} old
 */
function version2Of({ line, settings: { shelf = [], paused, ...settings } }) {
  const studies = [line, ...shelf].map((each) => ({
    ...plainStudy(each),
    at: each.at,
  }));
  const now = Date.now();
  studies.forEach((study, age) => keep(study, [], now - age));
  const front = paused ? null : line.moves;
  return { game: fragmentOf(studies[0]), front, settings };
}

/**
 * Version 2 had no history, and held the overlay among the settings.
 * @param {{game: string, front: Cell[] | null, settings: any}} old
 */
function version3Of({ game, front, settings: { draft, puzzling, ...rest } }) {
  let overlay;
  if (isDraft(draft)) {
    keep(draft);
    overlay = { kind: "setup", draft };
  }
  if (puzzling) overlay = { kind: "puzzles" };
  const live = sameMoves(readFragment(game)?.tree[0] ?? [], front);
  return { game, front, live, overlay, settings: rest };
}

/**
 * @param {Area} area
 * @returns {unknown} Undefined if there is none, or it is damaged.
 */
export function readOldSession(area) {
  try {
    const second = read(area, "qubic-session-v2");
    return version3Of(second ?? version2Of(read(area, "qubic-session-v1")));
  } catch {
    return undefined;
  }
}
