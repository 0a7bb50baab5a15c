// Starts the page, and draws it again whenever anything has changed.

import { App } from "../app/app.js";
import { changed, onChange } from "../changes.js";
import { receiveGames } from "../dialogs/opening.js";
import { recovery, reportFailure } from "../knowledge/recovery.js";
import { guardDoubleTaps } from "./double_taps.js";
import { drawPage } from "./page.js";
import { listenToKeys } from "./shortcuts.js";

/** @type {App | undefined} */
let app;

async function start() {
  try {
    app = await App.restore();
  } catch (error) {
    reportFailure(error);
    recovery.addEventListener("back", start, { once: true });
    return;
  }
  receiveGames(app);
  listenToKeys(app);
  guardDoubleTaps();
  document.addEventListener("visibilitychange", () => changed());
  changed();
}

onChange(() => {
  app?.update();
  drawPage(app);
});
await start();
