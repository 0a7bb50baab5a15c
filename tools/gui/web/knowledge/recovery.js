// Noticing that the back end has gone, and that it has come back.

import { messageOf, notify } from "../notice.js";
import { Unreachable, ask } from "./api.js";

/** @import {Notice} from "../notice.js" */

const PROBE_MILLISECONDS = 1500;

/** Fires "back" when whatever failed for want of the back end can be retried. */
export const recovery = new EventTarget();

let watching = false;

async function watch() {
  if (watching) return;
  watching = true;
  do {
    await new Promise((wake) => setTimeout(wake, PROBE_MILLISECONDS));
  } while (!(await ask("setup", {}).catch(() => false)));
  watching = false;
  notify("note", "The engine answers again.");
  recovery.dispatchEvent(new Event("back"));
}

/**
 * @param {unknown} error
 * @param {Notice["action"]} [action]
 */
export function reportFailure(error, action) {
  notify("error", messageOf(error), action);
  if (error instanceof Unreachable) void watch();
}
