// Runs backend.cc on one job after another. Each job comes with a port, which
// gets its answers and then null; any message on it cancels the job.

import load from "./qubic.js";

/** @typedef {{route: string, name: string, body: ArrayBuffer}} Job */
/** @typedef {{ok: boolean, bytes: Uint8Array}} Answer */

// Unlike a timer, a message is never put off.
const wakeUp = new MessageChannel();

/** One job, as the C++ sees it. */
class Host {
  cancelled = false;
  #port;
  /** @type {Answer | undefined} */
  #unsent;

  /**
   * @param {Job} job
   * @param {MessagePort} port
   */
  constructor({ route, name, body }, port) {
    const texts = [route, name].map((text) => new TextEncoder().encode(text));
    this.parts = [...texts, new Uint8Array(body)];
    this.#port = port;
    port.onmessage = () => (this.cancelled = true);
  }

  /**
   * @param {boolean} ok
   * @param {Uint8Array} bytes
   */
  respond(ok, bytes) {
    this.#unsent = { ok, bytes };
  }

  /** @param {(cancelled: boolean) => void} resume */
  pause(resume) {
    this.#flush();
    wakeUp.port1.onmessage = () => resume(this.cancelled);
    wakeUp.port2.postMessage(null);
  }

  finish() {
    this.#flush();
    this.#port.postMessage(null);
    this.#port.close();
  }

  #flush() {
    if (this.#unsent) this.#port.postMessage(this.#unsent);
    this.#unsent = undefined;
  }
}

// As plain bytes, since not every host knows the media type.
export const loading = fetch(new URL("qubic.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((wasmBinary) => load({ wasmBinary }));

/** @param {Host} host */
async function serve(host) {
  const engine = await loading;
  engine.host = host;
  if (!host.cancelled)
    await engine.ccall("Serve", null, [], [], { async: true });
  host.finish();
}

let queue = Promise.resolve();
onmessage = ({ data, ports: [port] }) => {
  const host = new Host(data, port);
  queue = queue.then(() => serve(host)).catch((error) => reportError(error));
};
