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
  const { page, save, press, sees, shows } = await visit(t, { hash });
  const path = join(folder, "saved.txt");
  for (const button of ["Save this board", "Save the game"]) {
    await save(button, path);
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

test("Save during Set up saves the set-up, and says so", async (t) => {
  const path = join(temporaryFolder(t), "saved.txt");
  const { page, play, press, save, link } = await visit(t, {
    hash: linkTo(["000"]),
  });
  await press("Set up");
  await play("000", "003");
  for (const button of ["Save this board", "Save the game"]) {
    await save(button, path);
    assert.match(readFileSync(path, "utf8"), /^(start )?---X/);
  }
  assert.match(await link(), /#start=---X/);
  assert.match(await page.textContent("#save-note"), /being set up/);
  assert.ok(await page.isVisible("#editor"));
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
