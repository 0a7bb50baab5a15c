// Playwright drives only its own build of WebKit. This gives the part of its
// interface that the main flows use, over WebDriver, for Debian's WebKitGTK.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE_MILLISECONDS = 240_000;

/** Resolves to the first truthy result of `look`. */
async function until(what, look, milliseconds = PATIENCE_MILLISECONDS) {
  for (
    const end = Date.now() + milliseconds;
    Date.now() < end;
    await sleep(100)
  ) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`WebKit: timed out waiting for ${what}`);
}

/** Runs in the page: the first visible element that fits. */
function findVisible([selector, pattern, flags]) {
  return [...document.querySelectorAll(selector)].find(
    (element) =>
      element.getClientRects().length > 0 &&
      new RegExp(pattern, flags).test(element.textContent),
  );
}

/** One session, which has one page. */
class Context {
  #send;
  #scripts = [];
  #timeout;
  #onError;

  constructor(send) {
    this.#send = send;
  }

  setDefaultTimeout(milliseconds) {
    this.#timeout = milliseconds;
  }

  /** WebDriver tells of no requests, and of errors only once the page has loaded. */
  on(event, listener) {
    if (event === "weberror") this.#onError = listener;
  }

  addInitScript(script, argument) {
    this.#scripts.push([script, argument]);
  }

  newPage() {
    return this;
  }

  async close() {
    await this.#reportErrors().finally(() =>
      this.#send("", undefined, "DELETE"),
    );
  }

  async #reportErrors() {
    for (const message of await this.evaluate(() => window.errors ?? [])) {
      this.#onError({ error: () => ({ message }) });
    }
  }

  async #load(command, body) {
    await this.#reportErrors();
    await this.#send(command, body);
    await this.evaluate(() => {
      const errors = (window.errors = []);
      addEventListener("error", ({ message }) => errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) =>
        errors.push(`${reason}`),
      );
    });
  }

  /** Scripts that are to come before the page run in another file of its origin. */
  async goto(url) {
    for (const [script, argument] of this.#scripts.splice(0)) {
      await this.#send("/url", { url: new URL("icon.svg", url) });
      await this.evaluate(script, argument);
    }
    await this.#load("/url", { url });
  }

  reload() {
    return this.#load("/refresh", {});
  }

  evaluate(script, argument = null) {
    return this.#send("/execute/sync", {
      script: `return (${script})(arguments[0])`,
      args: [argument],
    });
  }

  locator(selector, { hasText = "" } = {}) {
    const { source, flags } = new RegExp(hasText);
    const find = () => this.evaluate(findVisible, [selector, source, flags]);
    const waitFor = () => until(`${selector} ${hasText}`, find, this.#timeout);
    const path = async () => `/element/${(await waitFor())[ELEMENT]}`;
    return {
      find,
      waitFor,
      click: async () => this.#clickOn(await waitFor()),
      getAttribute: async (name) =>
        this.#send(`${await path()}/attribute/${name}`, undefined, "GET"),
      evaluateAll: (script) =>
        this.evaluate(
          `(all) => (${script})([...document.querySelectorAll(all)])`,
          selector,
        ),
    };
  }

  /** With the mouse, as the driver's own click refuses a part of a drawing. */
  async #clickOn(element) {
    const centre = await this.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    }, element);
    const press = ["pointerDown", "pointerUp"].map((type) => ({
      type,
      button: 0,
    }));
    await this.#act("pointer", [{ type: "pointerMove", ...centre }, ...press]);
  }

  #act(type, actions) {
    return this.#send("/actions", { actions: [{ type, id: type, actions }] });
  }

  async waitForSelector(selector) {
    await this.locator(selector).waitFor();
    return this.locator(selector);
  }

  getByRole(role, { name }) {
    return this.locator(`${role}[aria-label="${name}"]`);
  }

  async isVisible(selector) {
    return Boolean(await this.locator(selector).find());
  }

  click(selector) {
    return this.locator(selector).click();
  }

  /** The input itself is hidden, behind a button. */
  async setInputFiles(selector, path) {
    const find = () =>
      this.evaluate((selector) => document.querySelector(selector), selector);
    const input = await until(selector, find, this.#timeout);
    await this.#send(`/element/${input[ELEMENT]}/value`, { text: path });
  }

  keyboard = {
    press: (value) =>
      this.#act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      ),
  };
}

/** The driver cannot choose its own. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It needs a display, such as xvfb-run gives. */
export async function startWebKit() {
  const port = await freePort();
  const driver = spawn(
    "WebKitWebDriver",
    ["--host=127.0.0.1", `--port=${port}`],
    { stdio: "ignore" },
  );
  await once(driver, "spawn");
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (response.ok) return value;
    throw new Error(
      `WebKit: ${method} ${path}: ${value.error} ${value.message}`,
    );
  };
  await until("its driver", () =>
    send("/status", undefined, "GET").catch(() => false),
  );
  return {
    async newContext({ viewport }) {
      const alwaysMatch = { timeouts: { script: PATIENCE_MILLISECONDS } };
      const { sessionId } = await send("/session", {
        capabilities: { alwaysMatch },
      });
      const inSession = (path, ...rest) =>
        send(`/session/${sessionId}${path}`, ...rest);
      await inSession("/window/rect", viewport);
      return new Context(inSession);
    },
    close: () => driver.kill(),
  };
}
