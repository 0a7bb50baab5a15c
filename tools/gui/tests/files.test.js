// Opening and saving.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { QUBIC, temporaryFolder } from "./support.js";
import { BOARD, HOME, X_WINS, linkTo, visit } from "./visit.js";

test("saved files are the command line's, and open again", async (t) => {
  const folder = temporaryFolder(t);
  const hash = linkTo(X_WINS);
  const { openFile, save, press, sees, shows } = await visit(t, { hash });
  const path = join(folder, "saved.txt");
  for (const button of ["Save this board", "Save the game"]) {
    await save(button, path);
    assert.match(String(spawnSync(QUBIC, ["replay", path]).stdout), /X wins/);
  }
  await press("New game");
  await shows("000", "empty");
  writeFileSync(path, `\ufeff${readFileSync(path)}4 0 0\n`, "utf16le");
  await openFile(path);
  await shows("003", "last move");
  await sees("#notice", /saved.txt:8:1: warning: '4 0 0' is off the board/);
});

test("a bad file shows the command line's message, as text", async (t) => {
  const cwd = temporaryFolder(t);
  const { page, openFile, sees, shows } = await visit(t, {
    hash: linkTo(["123"]),
  });
  const files = {
    "<b>board.txt": BOARD.replace("-O--", "-Q--"),
    "game.txt": "<img src=x>\n9 9 9\n",
    "large.txt": "#".repeat(2 ** 21),
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(cwd, name), text);
    const { stderr } = spawnSync(QUBIC, ["replay", name], { cwd });
    await openFile(join(cwd, name));
    await sees("#open-error", name);
    assert.equal(await page.textContent("#open-error"), `${stderr}`.trim());
  }
  await shows("123", "X, last move");
});

test("Save during Set up saves the set-up, and says so", async (t) => {
  const path = join(temporaryFolder(t), "saved.txt");
  const { page, play, press, sees, save, link } = await visit(t, {
    hash: linkTo(["000"]),
  });
  await press("Set up");
  await play("000", "003");
  for (const button of ["Save this board", "Save the game"]) {
    await save(button, path);
    assert.match(readFileSync(path, "utf8"), /^(start )?---X/);
  }
  assert.match(await link(), /#start=---X/);
  assert.ok(await page.isVisible("#editor"));
  await press("Save");
  await sees("#save-note", "being set up");
});

test("whatever is pasted opens or gets a message", async (t) => {
  const { page, pasteOnPage, paste, link, sees, shows } = await visit(t);
  const empty = await link();
  await pasteOnPage("\x89PNG", { name: "image.png", type: "image/png" });
  await sees("#notice.error", "image.png is a picture");
  await pasteOnPage("");
  await sees("#notice.error", "nothing to open");
  await pasteOnPage("000 111", { name: "game.txt", type: "text/plain" });
  await shows("111", "last move");
  await paste(empty);
  await shows("111", "empty");
  await paste(`${HOME}#moves=000.222&at=1`);
  await shows("000", "last move");
  assert.ok(await page.isHidden("#notice"));
});

test("a typo or an empty box gets a sentence", async (t) => {
  const { page, press, paste, sees } = await visit(t);
  await paste("");
  await sees("#open-error", /^Type or paste a link/);
  for (const [text, sentence] of /** @type {[string, RegExp][]} */ ([
    ["0O1", /^No move was accepted; '0O1' is not a move.*3 0 3\.$/],
    [BOARD.replace("-O--", "-Q--"), /^Line 3: 'Q' is not allowed/],
  ])) {
    await page.fill("#pasted", text);
    await press("Open this text");
    await sees("#open-error", sentence);
  }
});

test("a link that was wrapped gets the commands' warning", async (t) => {
  const { paste, sees } = await visit(t);
  const path = "../../../tests/engine/inputs/wrapped-link.txt";
  await paste(readFileSync(new URL(path, import.meta.url), "utf8"));
  await sees("#notice.warning", /Line 2: '222\.101.*one word on one line/);
});

test("a link with no move that can be played leaves the game alone", async (t) => {
  const hash = linkTo(["000", "111"]);
  const { page, sees, reaches, newTab } = await visit(t, { hash });
  await page.evaluate(() => (location.hash = "#moves=abc"));
  await sees("#notice.error", /your game stays[^]*abc/);
  await reaches(hash);
  const second = await newTab("#moves=abc");
  await second.sees("#notice.error", "your game stays");
  assert.equal(await second.tree(), "000 111");
});

test("a link's unknown field gets one warning, in the address or pasted", async (t) => {
  const { page, sees, tree, newTab, pasteOnPage } = await visit(t, {
    hash: "#moves=111&strat=x",
  });
  await sees("#notice.warning", "“strat” is unknown");
  await page.evaluate(() => (location.hash = "#move=222"));
  await sees("#notice.error", /your game stays[^]*“move” is unknown/);
  assert.equal(await tree(), "111");
  await (await newTab("#move=222")).sees("#notice.error", "“move” is unknown");

  await pasteOnPage(`${HOME}#from=chat&moves=000.111&v=2&lines=1-222`);
  await sees(
    "#notice.warning",
    /^\s*'from' is unknown or repeated; ignored\.\s*Dismiss/,
  );
  assert.equal(await tree(), "000 111 (222)");
});

test("a game numbered from 1 is told of no flag", async (t) => {
  const { page, pasteOnPage, sees } = await visit(t);
  await pasteOnPage("1 1 1\n4 4 4\n2 2 2\n4 1 4\n");
  await sees("#notice", /0 to 3/);
  assert.doesNotMatch(await page.innerText("#notice"), /--\w/);
});

test("a link to this machine says that it opens only here", async (t) => {
  const { press, sees } = await visit(t);
  await press("Save");
  await sees("#link-warning", "opens only on this computer");
});

test("a dropped folder is called a folder", async (t) => {
  const { page, sees } = await visit(t);
  const devtools = await page
    .context()
    .newCDPSession(page)
    .catch(() => {});
  if (!devtools) return t.skip("only Chromium can be made to drop a folder");
  const data = {
    items: [],
    files: [temporaryFolder(t)],
    dragOperationsMask: 1,
  };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data,
    });
  }
  await sees("#notice.error", /qubic-gui-.* cannot be read.* folder/);
});
