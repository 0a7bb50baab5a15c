// The back end of the static site: workers that answer as the server would.

/** @import {News} from "./worker.js" */

export const NO_ANSWER =
  "The engine could not be loaded or run. Your game is kept: reload the page.";

const SEARCHING_ROUTES = ["sequence", "attempt", "review"];

/** @type {Map<string, Worker>} */
const workers = new Map();

/**
 * No search holds up the rules, and analysis neither delays an opponent nor
 * lends it what it has learnt.
 * @param {string} route
 * @param {string | ArrayBuffer} body
 */
function laneOf(route, body) {
  if (route === "think")
    return JSON.parse(String(body)).task === "play" ? "player" : "analyst";
  return SEARCHING_ROUTES.includes(route) ? "teacher" : "rules";
}

/**
 * It is started when it is first needed, and again after a failure.
 * @param {string} lane
 */
function workerOf(lane) {
  const script = new URL("worker.js", import.meta.url);
  const worker = workers.get(lane) ?? new Worker(script, { type: "module" });
  workers.set(lane, worker);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    workers.delete(lane);
  };
  return worker;
}

/** @type {typeof import("../../web/backend.js").send} */
export async function send(route, body, signal, onReport) {
  signal?.throwIfAborted();
  const worker = workerOf(laneOf(route, body));
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage({ route, body }, [port2]);
  const listening = new AbortController();
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", reject, { signal: listening.signal });
    signal?.addEventListener("abort", reject, { signal: listening.signal });
    /** @param {MessageEvent<News>} event */
    port.onmessage = ({ data }) => {
      if ("answer" in data) resolve(JSON.parse(data.answer));
      else onReport?.(JSON.parse(data.report));
    };
  }).finally(() => {
    listening.abort();
    port.postMessage("cancel");
    port.close();
  });
}
