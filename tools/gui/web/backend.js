// The back end of `qubic gui`. tools/site puts site/web/backend.js in its place.

export const NO_ANSWER =
  "The server does not answer. Your game is kept: run “qubic gui” again.";

/**
 * Throws if there is no answer.
 * @param {string} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} [signal]
 * @param {(report: any) => void} [onReport] Each is a line before the answer.
 * @returns {Promise<any>} It has only an `error` if the request failed.
 */
export async function send(route, body, signal, onReport) {
  const request = { method: "POST", body, signal };
  const response = await fetch(`api/${route}`, request);
  if (!response.ok || !response.body) return { error: await response.text() };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) return JSON.parse(pending);
    const lines = (pending + value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) onReport?.(JSON.parse(line));
  }
}
