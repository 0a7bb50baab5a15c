// The back end of the static site: workers that answer as the server would.

/** @import {Answer, Job} from "./worker.js" */

export const NO_ANSWER =
  "The engine could not be loaded or run. Your game is kept: reload the page.";

/** A worker, started when it is first needed, and again after a failure. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<() => void>} Each fails a request that is still open. */
  #open = new Set();

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   * @returns {Promise<Response>}
   */
  ask(job, signal) {
    signal.throwIfAborted();
    const { port1: port, port2 } = new MessageChannel();
    (this.#worker ??= this.#start()).postMessage(job, [port2]);
    return new Promise((resolve, reject) => {
      /** @type {ReadableStreamDefaultController} */
      let stream;
      const body = new ReadableStream({ start: (own) => void (stream = own) });
      /** @type {Response | undefined} */
      let response;
      const forget = () => {
        this.#open.delete(fail);
        signal.removeEventListener("abort", fail);
        port.onmessage = null;
      };
      const fail = () => {
        forget();
        port.postMessage("cancel");
        const error = signal.reason ?? new Error(NO_ANSWER);
        stream.error(error);
        reject(error);
      };
      this.#open.add(fail);
      signal.addEventListener("abort", fail);
      /** @param {MessageEvent<Answer | null>} event */
      port.onmessage = ({ data }) => {
        if (data) {
          stream.enqueue(data.bytes);
          response ??= new Response(body, { status: data.ok ? 200 : 400 });
          resolve(response);
        } else {
          forget();
          stream.close();
        }
      };
    });
  }

  #start() {
    const script = new URL("worker.js", import.meta.url);
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      this.#worker = undefined;
      for (const fail of this.#open) fail();
    };
    return worker;
  }
}

const SEARCHING_ROUTES = ["sequence", "attempt", "review"];

// No search holds up the rules, and analysis neither delays an opponent nor
// lends it what it has learnt.
const rules = new Lane();
const teacher = new Lane();
const player = new Lane();
const analyst = new Lane();

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
export async function send(path, request) {
  const [route, query] = path.split("?");
  const name = new URLSearchParams(query).get("name") ?? "";
  const body = await new Response(request?.body).arrayBuffer();
  let lane = SEARCHING_ROUTES.includes(route) ? teacher : rules;
  if (route === "think") {
    const { task } = JSON.parse(new TextDecoder().decode(body));
    lane = task === "play" ? player : analyst;
  }
  const signal = request?.signal ?? new AbortController().signal;
  return lane.ask({ route, name, body }, signal);
}
