// The page with `qubic gui` behind it: other engines, and a server that stops.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { faultyEngine, startServer, temporaryFolder } from "./support.js";
import { HOME, SEQUENCE, visit } from "./visit.js";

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
  script("mate -3 wdl 0 0 1000");
  await press("Think longer");
  await shows("001", "proven loss within 3 moves");
  await sees("#layers .proof.loss", "L≤3");
  const heard = readFileSync(join(folder, "heard"), "utf8");
  assert.match(heard, /go solve movetime 60000/);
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
  await shows("001", "O, last move");
});

test("a search that is no longer wanted is dropped", async (t) => {
  const { page, analyse } = await visit(t, { hash: "#moves=000" });
  for (const route of ["sequence", "review"]) {
    const path = `**/api/${route}`;
    await page.route(path, () => {});
    const asked = page.waitForRequest(path);
    await analyse();
    const request = await asked;
    const dropped = page.waitForEvent(
      "requestfailed",
      (each) => each === request,
    );
    await analyse();
    assert.match((await dropped).failure().errorText, /aborted/i);
    await page.unroute(path);
  }
});

test("a failed search for a sequence is retried when the server is back", async (t) => {
  const at = await startServer(faultyEngine("none"));
  t.after(at.stop);
  const { page, sees } = await visit(t, { at, hash: `#start=${SEQUENCE}` });
  await at.stop();
  await page.getByRole("switch").check();
  await sees("#sequence-text", "did not finish");
  const again = await startServer(["--port", at.port, ...faultyEngine("none")]);
  t.after(again.stop);
  await sees("#sequence-text", "X has a forced sequence");
  await sees("#certainty", "estimate");
  assert.ok(await page.isHidden("#notice.error"));
});

test("a reload as the engine answers keeps the reply, and play goes on", async (t) => {
  const at = await startServer(faultyEngine("none"));
  t.after(at.stop);
  const { page, play, shows, reload, tree } = await visit(t, { at });
  // The engine answers once the reload has begun, and the page comes after that.
  const signals = new EventEmitter();
  const [asked, replied] = [once(signals, "asked"), once(signals, "replied")];
  page.on("console", (message) => signals.emit(message.text()));
  await page.evaluate(() => {
    const list = document.getElementById("moves");
    const report = () => list.children[1] && console.log("replied");
    new MutationObserver(report).observe(list, { childList: true });
  });
  await page.route("**/api/think", (route) =>
    asked.then(() => route.continue()),
  );
  await page.route(at.url, async (route) => {
    signals.emit("asked");
    await replied;
    await route.continue();
  });
  await play("000");
  await shows("000", "last move");
  await reload();
  assert.equal(await tree(), "000 001");
  await play("333");
  await shows("002", "O, last move");
});

test("a link that met no server opens on a reload, or when it is back", async (t) => {
  const { page, sees, shows, reload } = await visit(t, { hash: "#moves=000" });
  for (const [cell, recover] of [
    ["111", reload],
    ["222", () => {}],
  ]) {
    await page.goto("about:blank");
    await page.route("**/api/*", (route) => route.abort());
    await page.goto(`${HOME}#moves=${cell}`);
    await sees("#notice.error", "does not answer");
    await page.unroute("**/api/*");
    await recover();
    await shows(cell, "last move");
  }
});
