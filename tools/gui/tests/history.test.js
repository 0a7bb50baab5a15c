// Undoing and redoing the changes to a game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { X_WINS, keyFor, linkTo, visit } from "./visit.js";

const TEN = "000 111 001 222 010 333 020 123 321 300";

async function atMoveFive(t) {
  const hash = `${linkTo(TEN.split(" "))}&at=5`;
  const tab = await visit(t, { hash, people: true });
  await tab.stopClock();
  return { ...tab, hash };
}

test("a double click on Delete deletes once, and says how much", async (t) => {
  const { page, hash, press, sees, reaches, tree } = await atMoveFive(t);
  await page.getByRole("button", { name: "Delete" }).dblclick();
  await sees("#notice", "Deleted 6 moves, from move 5 on.");
  assert.equal(await tree(), "000 111 001 222");
  await press("Put it back");
  await reaches(hash);
});

test("Put it back covers a run of deletions, and keeps later moves", async (t) => {
  const { play, press, sees, shows, tree } = await atMoveFive(t);
  await press("Delete");
  await sees("#notice", "6 moves");
  await press("Delete");
  await sees("#notice", "Deleted 7 moves, from move 4 on.");
  await play("003");
  await shows("003", "last move");
  await press("Put it back");
  await sees("#moves", "300");
  assert.equal(await tree(), "000 111 001 003 (222 010 333 020 123 321 300)");
});

for (const takeBack of ["Undo", "Start"]) {
  test(`after ${takeBack}, the game in progress stays the main line`, async (t) => {
    const { page, play, press, sees, shows, cellsWith, tree, reload } =
      await visit(t);
    await page.selectOption("#time", "100");
    await play("001");
    await sees("#detail", "O played");
    const first = await tree();
    await press(takeBack);
    await shows("001", "empty");
    await reload();
    await play("333");
    await sees("#detail", /^O played/);
    const [reply] = await cellsWith("last move");
    assert.equal(await tree(), `333 ${reply} (${first})`);
    const [next] = await cellsWith("empty");
    await play(next);
    await page.waitForSelector('#moves > [aria-label^="Move 4,"]');
  });
}

test("deletions in different lines are reported apart", async (t) => {
  const { press, sees, stopClock } = await visit(t, {
    hash: "#moves=000.111.222.333&v=2&lines=1-001.002",
  });
  await stopClock();
  await press("Delete");
  await sees("#notice", "Deleted 1 move, from move 4 on.");
  await press("Move 2, O 001, in a side line");
  await press("Delete");
  await sees("#notice", "Deleted 2 moves, from move 2 on.");
});

/** A game against the engine that is being played, with one side line. */
function inProgress(moves) {
  const game = `${linkTo(moves)}&v=2&lines=1-123`;
  const settings = { milliseconds: 100 };
  const session = { game, front: moves, live: true, settings };
  return { stored: { [keyFor("session-v3")]: JSON.stringify(session) } };
}

const INTERRUPTIONS = {
  async "Put it back"({ press }) {
    await press("Delete");
    await press("Put it back");
  },
  async "Make main"({ press, reaches }) {
    await press("Move 2, O 123, in a side line");
    await press("Make main");
    await reaches("#moves=000.123&v=2&lines=1-111");
  },
  async "a move in a side line"({ press, play, shows }) {
    await press("Pause engine");
    await press("Move 2, O 123, in a side line");
    await play("321");
    await shows("321", "last move");
  },
  "opening its link in a new tab": async (tab) =>
    tab.newTab(await tab.address()),
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`after ${name}, a take-back still goes on with the game`, async (t) => {
    const first = await visit(t, inProgress(["000", "111"]));
    const { press, play, sees, tree } = (await interrupt(first)) ?? first;
    await press("Start");
    await play("333");
    await sees("#moves", "333");
    assert.match(await tree(), /^333/);
  });
}

test("a move in a game that is over starts a side line", async (t) => {
  const { press, play, sees } = await visit(t, inProgress(X_WINS));
  await press("Start");
  await play("330");
  await sees(".side-line", "330");
});

test("one step goes back from a new game in which the engine has moved", async (t) => {
  const hash = linkTo(["000", "111"]);
  const { page, press, sees, reaches, stopClock } = await visit(t, { hash });
  await page.selectOption("#time", "100");
  await press("Swap sides");
  await stopClock();
  await page.getByRole("button", { name: "New game" }).dblclick();
  await sees("#status", "X is thinking");
  await page.clock.runFor(1000);
  await sees("#detail", "X played");
  await press("Go back");
  await reaches(hash);
  await sees("#pause", "Let the engine move");
});

/** The same numbers for the same seed, each below its `limit`. */
function randomFrom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

test("after random actions, undoing them all returns each earlier game", async (t) => {
  const tab = await visit(t, { people: true });
  const { page, press, keys, play, sees, address, cellsWith } = tab;
  const random = randomFrom(19);
  const pick = (list) => list[random(list.length)];
  const game = async () => (await address()).replace(/&(at|view)=[\d.]+/, "");
  const able = (name) =>
    page
      .locator(`button[aria-label="${name}"]:not([aria-disabled])`)
      .isVisible();
  /** Does something that alters the address, and waits until it has. */
  const alter = async (action) => {
    const before = await address();
    await action();
    await page.waitForFunction((old) => location.hash !== old, before);
    return true;
  };
  const pressIfAble = async (name) =>
    (await able(name)) && alter(() => press(name));

  // Each returns whether it could be done.
  const changes = {
    async move() {
      const cell = pick(await cellsWith("empty"));
      return (await able("Hint")) && alter(() => play(cell));
    },
    delete: () => pressIfAble("Delete"),
    async promote() {
      const aside = await page.locator(".side-line button").all();
      if (aside.length === 0) return false;
      await pick(aside).click();
      return alter(() => press("Make main"));
    },
    renew: async () => (await address()) !== "" && alter(() => keys("n")),
    open: () =>
      alter(() =>
        tab.pasteOnPage(
          `#moves=000.1${random(4)}${random(4)}.222&v=2&lines=1-3${random(4)}${random(4)}`,
        ),
      ),
    async setUp() {
      await press("Set up");
      await play(pick(await cellsWith("empty")));
      return alter(() => press("Done"));
    },
  };
  const looks = {
    back: () => pressIfAble("Previous move"),
    forward: () => pressIfAble("Next move"),
    reload: () => tab.reload().then(() => true),
    async puzzle() {
      await press("Puzzles");
      await press("Solution");
      await sees("#status", "The solution");
      await press("Game");
      return true;
    },
    async cancel() {
      await press("Set up");
      await play(pick(await cellsWith("empty")));
      await press("Cancel");
      return true;
    },
  };
  // Some actions are possible only after another, so they come in runs.
  const runs = [
    ...Object.keys({ ...changes, ...looks }),
    ...["move move move", "move undo move", "move back move promote"],
    ...["back forward", "undo", "undo undo redo", "undo reload redo"],
  ];
  const names = [...runs, ...runs]
    .map((run) => ({ run, rank: random(1000) }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ run }) => run.split(" "));

  const games = [""];
  let now = 0;
  const done = new Set();
  for (const [count, name] of names.entries()) {
    if (name in changes) {
      if (!(await changes[name]())) continue;
      games.splice(++now, Infinity, await game());
    } else if (name in looks) {
      if (!(await looks[name]())) continue;
    } else {
      const next = now + (name === "undo" ? -1 : 1);
      assert.equal(
        await able(name === "undo" ? "Undo" : "Redo"),
        next in games,
      );
      if (!(next in games)) continue;
      await alter(() => keys(name[0]));
      now = next;
    }
    assert.equal(await game(), games[now], `action ${count}, ${name}`);
    done.add(name);
  }
  assert.deepEqual(done, new Set(names), "the seed reaches every action");

  await tab.reload();
  for (; now > 0; now -= 1) {
    await alter(() => keys("u"));
    assert.equal(await game(), games[now - 1]);
  }
  assert.equal(await able("Undo"), false);
  await tab.reload();
  for (const later of games.slice(1)) {
    await alter(() => keys("r"));
    assert.equal(await game(), later);
  }
});

test("a held N starts one game, and its offer to go back stays", async (t) => {
  const hash = linkTo(["000", "111"]);
  const { page, press, reaches, sees, stopClock } = await visit(t, { hash });
  await stopClock();
  await page.keyboard.down("n");
  await sees("#notice", "kept under Open");
  await page.keyboard.down("n");
  await press("Go back");
  await reaches(hash);
});
