// The page in Chromium, against the real server and engine.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  QUBIC,
  faultyEngine,
  startBrowser,
  startServer,
  temporaryFolder,
} from "./support.js";

const BOARD = `XO-- X--- X--- ----
X--- ---- ---- ----
---- -O-- ---- -O--
XO-- ---- ---- ----
O
`;
// O's last move leaves 003 open, and X takes it.
const X_WINS = ["000", "111", "001", "222", "002", "333", "003"];
// X to move has a forced sequence of three moves, and no shorter one.
const SEQUENCE =
  "-------O--XXX--X/---O-----O------/------X---------/---O----O------- X";

const [server, browser] = await Promise.all([
  startServer(["--option", "Seed=0"]),
  startBrowser(),
]);
after(() => Promise.all([server.stop(), browser.close()]));

/**
 * A fresh visit. The test fails on any script error or request to elsewhere.
 * @param {import("node:test").TestContext} t
 * @param {{at?: {url: string}, hash?: string, people?: boolean}} [options]
 *     And options of the browser's context.
 */
async function visit(t, { at = server, hash = "", people, ...options } = {}) {
  const context = await browser.newContext({
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(at.url)) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(at.url + hash);
  await page.waitForSelector("body.ready");
  if (people) await page.selectOption("#player-O", "person");

  const cell = (name) => page.locator(`[data-cell="${name}"]`);
  return {
    page,
    cell,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits until the element's text matches. */
    sees: (selector, hasText) => page.locator(selector, { hasText }).waitFor(),
    /** Waits until the cell's description holds the words. */
    shows: (name, words) =>
      page.waitForSelector(`[data-cell="${name}"][aria-label*="${words}"]`),
    /** The cells whose description holds the words. */
    cellsWith: (words) =>
      page
        .locator(`[data-cell][aria-label*="${words}"]`)
        .evaluateAll((cells) => cells.map((each) => each.dataset.cell)),
    async play(...names) {
      for (const name of names) await cell(name).click();
    },
    async paste(text) {
      await page.click("#open");
      await page.fill("#pasted", text);
      await page.click("#open-pasted");
    },
  };
}

/** @param {string[]} moves */
function linkTo(moves) {
  return `#moves=${moves.join(".")}`;
}

test("two people play to a win, and step through the game", async (t) => {
  const { page, play, press, sees, shows, cellsWith } = await visit(t, {
    people: true,
  });
  await play("000", "000", ...X_WINS.slice(1), "123");
  await sees("#status", "X wins");
  assert.deepEqual(await cellsWith("winning"), ["000", "001", "002", "003"]);
  assert.deepEqual(await cellsWith("last move"), ["003"]);
  assert.equal(await page.locator(".winning-line").count(), 2);

  await press("Undo");
  await shows("333", "last move");
  await press("Move 2, O 111");
  await shows("001", "empty");
  await press("Redo");
  await shows("001", "X, last move");

  await play("300");
  await page.click("#shelf-title");
  await press("7 moves: … 222 002 333 003");
  await press("Last move");
  await sees("#status", "X wins");
});

test("pointing lights a cell's lines in both views; the cube turns", async (t) => {
  const { page, cell, shows } = await visit(t, { people: true });
  const lit = (view) => page.locator(`${view} .lit-line`).count();
  await cell("000").hover();
  assert.deepEqual([await lit("#layers"), await lit("#cube")], [7, 7]);

  const centre = async (name) => {
    const box = await page.evaluate(
      (node) =>
        document.querySelector(`[data-node="${node}"]`).getBoundingClientRect(),
      name,
    );
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = await centre("031");
  await page.mouse.move(x, y);
  assert.deepEqual([await lit("#layers"), await lit("#cube")], [4, 4]);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 10);
  await page.mouse.up();
  const turned = await centre("031");
  assert.ok(turned[0] > x + 20);
  await page.mouse.click(...turned);
  await shows("031", "X, last move");
});

test("the engine plays either side, hints, and waits for an undo", async (t) => {
  const { page, play, press, sees, shows, cellsWith } = await visit(t);
  await page.selectOption("#time", "100");
  await play("000");
  await sees("#detail", "O played");
  await press("Undo");
  await shows("000", "empty");
  await press("Swap sides");
  await press("Let the engine move");
  await sees("#detail", "X played");

  await page.goto(server.url + linkTo(X_WINS.slice(0, 5)));
  await shows("002", "last move");
  await press("Hint");
  await sees("#detail", "Hint: 003");
  assert.deepEqual(await cellsWith("hint"), ["003"]);
});

test("engines play each other to the end", async (t) => {
  const hash = `#start=${SEQUENCE}`;
  const { page, sees } = await visit(t, { hash });
  await page.selectOption("#time", "100");
  await page.selectOption("#player-X", "10");
  await sees("#status", "X wins");
});

test("analysis marks threats, proves each move and finds the blunder", async (t) => {
  const { page, paste, press, sees, shows, cellsWith } = await visit(t);
  await page.getByRole("switch").check();
  await paste(BOARD);
  await sees("#count-loss", /^55$/);
  assert.deepEqual(await cellsWith("must be blocked"), ["020", "300"]);
  assert.deepEqual(await cellsWith("two threats"), ["021"]);
  assert.equal((await cellsWith("proven loss")).length, 55);
  await sees("#verdict", "X wins");
  await sees("#certainty", "proven");

  await paste(`start ${BOARD.replace(/\n(?=.{19})/g, "/").replace("\n", " ")}
    021\n333`);
  await shows("333", "last move");
  await sees(
    "#mistakes",
    /Move 2: X’s 333 turned a win into a loss. (020|300)/,
  );
  assert.equal(await page.locator("#graph .trace.mistake").count(), 1);
  await press("Move 2, X 333, a mistake");
  await page.click("#mistakes button");
  await shows("020", "wins at once");
});

test("a stranger's opinion is shown as an estimate", async (t) => {
  const at = await startServer(faultyEngine("none"));
  t.after(at.stop);
  const { page, play, sees, shows, cellsWith } = await visit(t, { at });
  await page.getByRole("switch").check();
  await play("000");
  await shows("001", "O, last move");
  await sees("#certainty", "estimate");
  await sees("#graph-note", "3 positions not settled");
  assert.deepEqual(await cellsWith("proven"), []);
  assert.equal(await page.locator("#player-O option").count(), 2);
});

test("estimates stand apart from proofs until more time settles them", async (t) => {
  const folder = temporaryFolder(t);
  const script = (second) =>
    writeFileSync(
      join(folder, "script"),
      "info multipv 1 score cp 0 wdl 0 1000 0 pv 000\n" +
        `info multipv 2 score ${second} pv 001\nbestmove 000\n`,
    );
  script("cp -40");
  const at = await startServer(faultyEngine("scripted", folder));
  t.after(at.stop);
  const { page, press, sees, shows } = await visit(t, { at });
  await page.getByRole("switch").check();
  await shows("000", "proven draw");
  await sees("#layers .estimate", "−0.4?");
  await page.waitForSelector("#deepen");
  script("mate -6 wdl 0 0 1000");
  await press("Think longer");
  await shows("001", "proven loss within 3 moves");
  await sees("#layers .proof.loss", "L3");
  const heard = readFileSync(join(folder, "heard"), "utf8");
  assert.match(heard, /go solve movetime 60000/);
});

test("a forced sequence is numbered and played step by step", async (t) => {
  const hash = `#start=${SEQUENCE}`;
  const { page, sees, cellsWith } = await visit(t, { hash });
  await page.getByRole("switch").check();
  await sees("#sequence-text", "X has a forced sequence of 3 moves");
  await page.getByLabel("Number it").check();
  const steps = (await cellsWith("of the forced sequence")).length;
  assert.equal(steps, 5);
  for (let step = 1; step <= steps; step += 1) {
    await page.getByRole("button", { name: `Play step ${step}:` }).click();
  }
  await sees("#status", "X wins");
});

test("a position is set up, and a reload loses nothing", async (t) => {
  const { page, play, press, sees, shows } = await visit(t, { people: true });
  await press("Set up");
  await play("000", "123", "321", "321");
  await page.reload();
  await page.check("#brush-O");
  await play("333");
  await page.check("#mover-O");
  await press("Done");
  await sees("#status", "O to move");
  await play("111", "222");
  await press("Undo");
  await shows("222", "empty");

  await page.goto("about:blank");
  await page.goto(server.url);
  await shows("111", "O, last move");
  await page.reload();
  await shows("123", "X");
  await shows("321", "empty");
  assert.equal(await page.inputValue("#player-O"), "person");
  await press("Redo");
  await shows("222", "X, last move");

  await press("Save");
  const hash = new URL(await page.inputValue("#link")).hash;
  const guest = await visit(t, { hash });
  await guest.shows("222", "X, last move");
  await guest.shows("333", "O");
});

test("a session and a link from release 1.0 open whole", async (t) => {
  const stored = (name) =>
    readFileSync(
      new URL(`../../../tests/release_1_0/files/${name}`, import.meta.url),
      "utf8",
    );
  const localStorage = [
    { name: "qubic-session-v1", value: stored("session.json") },
  ];
  const origins = [{ origin: new URL(server.url).origin, localStorage }];
  const returning = await visit(t, { storageState: { cookies: [], origins } });
  await returning.sees("#shelf-title", "(1)");
  assert.equal(await returning.page.inputValue("#player-O"), "person");
  const guest = await visit(t, { hash: new URL(stored("link.txt")).hash });
  for (const { press, shows } of [returning, guest]) {
    await shows("123", "O");
    await shows("330", "O, last move");
    await press("Redo");
    await shows("012", "X, last move");
  }
});

test("saved files are the command line's, and open again", async (t) => {
  const folder = temporaryFolder(t);
  const hash = linkTo(X_WINS);
  const { page, press, sees, shows } = await visit(t, { hash });
  const path = join(folder, "saved.txt");
  for (const button of ["Save this board", "Save the game"]) {
    await press("Save");
    const download = page.waitForEvent("download");
    await press(button);
    await (await download).saveAs(path);
    await page.keyboard.press("Escape");
    assert.match(String(spawnSync(QUBIC, ["replay", path]).stdout), /X wins/);
  }
  await press("New game");
  await shows("000", "empty");
  writeFileSync(path, `\ufeff${readFileSync(path)}4 0 0\n`, "utf16le");
  await page.setInputFiles("#file", path);
  await shows("003", "last move");
  await sees("#notice", /saved.txt:8:1: warning: '4 0 0' is off the board/);
});

test("a bad file shows the command line's message, as text", async (t) => {
  const cwd = temporaryFolder(t);
  const { page, sees, shows } = await visit(t, { hash: linkTo(["123"]) });
  const files = {
    "<b>board.txt": BOARD.replace("-O--", "-Q--"),
    "game.txt": "<img src=x>\n9 9 9\n",
    "large.txt": "#".repeat(2 ** 21),
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(cwd, name), text);
    const { stderr } = spawnSync(QUBIC, ["replay", name], { cwd });
    await page.setInputFiles("#file", join(cwd, name));
    await sees("#notice", name);
    assert.equal(await page.textContent("#notice-text"), `${stderr}`.trim());
  }
  await shows("123", "X, last move");
});

test("the keyboard alone plays a game", async (t) => {
  const { page, sees, shows } = await visit(t, { people: true });
  const keys = async (text) => {
    for (const key of text.split(" ")) await page.keyboard.press(key);
  };
  await page.focus("#help");
  await keys("Tab Enter");
  await shows("000", "X");
  await keys("PageDown ArrowDown ArrowRight Space");
  await shows("111", "O");
  await keys(
    X_WINS.slice(2)
      .join(" Enter ")
      .replace(/\d(?=\d)/g, "$& "),
  );
  await keys("Enter");
  await sees("#status", "X wins");
  await keys("u u r");
  await shows("333", "last move");
  await keys("Home .");
  await shows("000", "last move");
});

test("a phone shows everything without scrolling sideways", async (t) => {
  const { page, cell, shows } = await visit(t, {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    colorScheme: "dark",
    people: true,
  });
  await page.getByRole("switch").check();
  await cell("213").tap();
  await shows("213", "X, last move");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, 320);

  const brightness = () =>
    page.evaluate(() =>
      Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)),
    );
  assert.ok((await brightness()) < 50);
  await page.click("#theme");
  assert.ok((await brightness()) > 200);
});

test("the page works on while the engine thinks", async (t) => {
  const at = await startServer(faultyEngine("hang", temporaryFolder(t)));
  t.after(at.stop);
  const { page, play, press, sees, shows } = await visit(t, { at });
  await page.selectOption("#time", "60000");
  const thinking = page.waitForResponse("**/api/think");
  await play("000", "111");
  await thinking;
  await sees("#status", "O is thinking");
  await shows("111", "empty");
  await press("Undo");
  await sees("#status", "X to move");
});

test("an engine that dies is restarted, with a message", async (t) => {
  const at = await startServer(faultyEngine("crash", temporaryFolder(t)));
  t.after(at.stop);
  const { play, sees, shows } = await visit(t, { at });
  await play("000");
  await sees("#notice", "exited with status 3 (out of cheese)");
  await shows("001", "O, last move");
});

test("an engine that keeps dying, or a lost server, loses no game", async (t) => {
  const at = await startServer(faultyEngine("crash"));
  t.after(at.stop);
  const { play, press, sees, shows } = await visit(t, { at });
  await play("000");
  await sees("#notice button", "Try again");
  await at.stop();
  await press("Try again");
  await sees("#notice.error", "The server does not answer");

  const again = await startServer(["--port", at.port, ...faultyEngine("none")]);
  t.after(again.stop);
  await press("Try again");
  await shows("001", "O, last move");
});
