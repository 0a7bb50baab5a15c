// The back end of `qubic gui`. tools/site puts site/web/backend.js in its place.

export const NO_ANSWER =
  "The server does not answer. Your game is kept: run “qubic gui” again.";

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
export function send(path, request) {
  return fetch(`api/${path}`, request);
}
