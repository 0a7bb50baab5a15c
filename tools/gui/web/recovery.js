// Noticing that the back end has gone, and that it has come back.

import { fetchSetup } from "./api.js";
import { messageOf, notify } from "./notice.js";

const PROBE_MILLISECONDS = 1500;

/** Fires "back" when whatever failed for want of the back end can be retried. */
export const recovery = new EventTarget();

let watching = false;

function answers() {
  return fetchSetup().then(
    () => true,
    () => false,
  );
}

async function watch() {
  if (watching) return;
  watching = true;
  do {
    await new Promise((wake) => setTimeout(wake, PROBE_MILLISECONDS));
  } while (!(await answers()));
  watching = false;
  notify("note", "The engine answers again.");
  recovery.dispatchEvent(new Event("back"));
}

/** To be asked after a failure. If it is gone, its return is watched for. */
export async function backEndIsGone() {
  if (await answers()) return false;
  void watch();
  return true;
}

/** @param {unknown} error */
export function reportFailure(error) {
  notify("error", messageOf(error));
  void backEndIsGone();
}
