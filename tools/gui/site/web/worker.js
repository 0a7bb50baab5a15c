// Runs backend.cc on one job after another. Each job comes with a port, which
// gets its reports and then its answer; any message on it cancels the job.

import load from "./qubic.js";

/** @typedef {{route: string, body: string | ArrayBuffer}} Job */
/** @typedef {{report: string} | {answer: string}} News Either is JSON. */

// The body goes on the stack. One byte past the limit earns the usual refusal.
const MOST_BYTES = 2 ** 20 + 1;

// Unlike a timer, a message is never put off.
const wakeUp = new MessageChannel();

// As plain bytes, since not every host knows the media type.
export const loading = fetch(new URL("qubic.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((wasmBinary) => load({ wasmBinary }));

/**
 * @param {Job} job
 * @param {MessagePort} port
 * @param {AbortSignal} signal
 */
async function serve({ route, body }, port, signal) {
  const engine = await loading;
  const whole = await new Blob([body]).arrayBuffer();
  const bytes = new Uint8Array(whole).subarray(0, MOST_BYTES);
  if (signal.aborted) return;
  engine.pause = (report) =>
    new Promise((resume) => {
      if (report) port.postMessage({ report });
      wakeUp.port1.onmessage = () => resume(signal.aborted);
      wakeUp.port2.postMessage(null);
    });
  const answer = await engine.ccall(
    "Serve",
    "string",
    ["string", "array", "number"],
    [route, bytes, bytes.length],
    { async: true },
  );
  port.postMessage({ answer });
}

let queue = Promise.resolve();
onmessage = ({ data, ports: [port] }) => {
  const cancel = new AbortController();
  port.onmessage = () => cancel.abort();
  queue = queue.then(() => serve(data, port, cancel.signal)).catch(reportError);
};
