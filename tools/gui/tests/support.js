// Starts a real back end, and a real browser.
//
// QUBIC_SITE_DIR, a folder that tools/site wrote, makes that the back end in
// place of `qubic gui`. QUBIC_BROWSER may be firefox or webkit, for Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { hostFolder } from "./static_host.js";
import { startWebKit } from "./webkit.js";

export const QUBIC = join(process.env.QUBIC_BUILD_DIR, "qubic");

export const SITE = process.env.QUBIC_SITE_DIR;

const FAULTY_ENGINE = join(process.env.QUBIC_BUILD_DIR, "faulty_engine");

/**
 * The arguments for an engine that plays the first empty cell.
 * @param {string} fault
 * @param {string} [folder]
 */
export function faultyEngine(fault, folder = "") {
  return ["--engine", `"${FAULTY_ENGINE}" ${fault} ${folder}`];
}

/** @param {import("node:test").TestContext} test */
export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "qubic-gui-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * The back end under test. Only the program can drive another engine.
 * @param {string[]} more Arguments of `qubic gui`.
 */
export function startServer(more = []) {
  if (!SITE || more.includes("--engine")) return startProgram(more);
  const port = more.includes("--port") ? more[more.indexOf("--port") + 1] : 0;
  return hostFolder(SITE, Number(port));
}

/** @param {string[]} more Arguments. */
export async function startProgram(more = []) {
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

/** @param {string[]} names The first that is installed is taken. */
function onPath(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return String(execFileSync("sh", ["-c", script])).trim();
}

export async function startBrowser() {
  if (process.env.QUBIC_BROWSER === "webkit") return startWebKit();
  const { chromium, firefox } = await import("playwright-core");
  if (process.env.QUBIC_BROWSER === "firefox") {
    return firefox.launch({
      // An ordinary Firefox, rather than Playwright's own build. Playwright 1.66
      // sends a command that the ESR lacks, so package.json names an older one.
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    });
  }
  return chromium.launch({
    // The whole browser would draw a window and its menus for each test.
    executablePath:
      process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/**
 * The engine's last report, asked for as the page does.
 * @param {import("playwright-core").Page} page
 * @param {object} request
 */
export function thinkIn(page, request) {
  const plain = { task: "play", start: "", moves: [], milliseconds: 600_000 };
  return page.evaluate(
    async (asked) => {
      const api = await import(new URL("knowledge/api.js", location.href).href);
      return api.ask("think", asked);
    },
    { ...plain, ...request },
  );
}

/**
 * What `qubic bench --json` gives, from the site's engine.
 * @param {import("playwright-core").Page} page
 */
export async function benchIn(page) {
  // As text, since WebDriver would not keep the order of the keys.
  const text = await page.evaluate(async () => {
    const { send } = await import(new URL("backend.js", location.href).href);
    return JSON.stringify(await send("bench", ""));
  });
  return JSON.parse(text);
}

/**
 * The positions of a file in positions/suites, with their values.
 * @param {string} name
 */
export function suite(name) {
  const file = new URL(
    `../../../positions/suites/${name}.txt`,
    import.meta.url,
  );
  const lines = readFileSync(file, "utf8").matchAll(/^([-XO/]+ [XO]) (\w+)/gm);
  return [...lines].map(([, start, value]) => ({ start, value }));
}
