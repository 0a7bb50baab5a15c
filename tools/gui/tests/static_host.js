// The plainest static host: a folder under a sub-path, with no special header
// and no media type for WebAssembly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUB_PATH = "/games/qubic/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/**
 * @param {string} folder
 * @param {number} [port]
 */
export async function hostFolder(folder, port = 0) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const bytes =
      pathname.startsWith(SUB_PATH) &&
      (await readFile(join(folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    // As long as GitHub Pages lets a browser keep a file.
    const headers = { "Content-Type": type, "Cache-Control": "max-age=600" };
    response.writeHead(200, headers).end(bytes);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = String(server.address().port);
  const stop = async () => {
    server.close().closeAllConnections();
    return 0;
  };
  return { url: `http://127.0.0.1:${bound}${SUB_PATH}`, port: bound, stop };
}
