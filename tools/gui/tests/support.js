// Starts the real program, and a real browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const QUBIC = join(process.env.QUBIC_BUILD_DIR, "qubic");

const FAULTY_ENGINE = fileURLToPath(
  new URL(
    "../../../tests/tools/commands/match/faulty_engine.sh",
    import.meta.url,
  ),
);

/**
 * The arguments for an engine that plays the first empty cell.
 * @param {string} fault
 * @param {string} [folder]
 */
export function faultyEngine(fault, folder = "") {
  return ["--engine", `'${FAULTY_ENGINE}' ${fault} ${folder}`];
}

/** @param {import("node:test").TestContext} test */
export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "qubic-gui-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** @param {string[]} more Arguments. */
export async function startServer(more = []) {
  const port = more.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(QUBIC, ["gui", "--no-open", ...port, ...more], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    return (await exit)[0];
  };
  for await (const url of createInterface(child.stdout)) {
    return { url, port: new URL(url).port, stop };
  }
  throw new Error("qubic gui printed no address");
}

export async function startBrowser() {
  const { chromium } = await import("playwright-core");
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
