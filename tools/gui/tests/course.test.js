// The course. The C++ tests prove its positions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LESSONS } from "../web/course/lessons.js";
import { linkTo, visit } from "./visit.js";

const SMALL_PHONE = { viewport: { width: 320, height: 454 }, hasTouch: true };

test("a newcomer finishes the course on a small phone, by playing", async (t) => {
  const { page, cell, press, sees, reload, address } = await visit(
    t,
    SMALL_PHONE,
  );
  const canRead = async (text) => {
    await sees("#task-text", text);
    const hidden = await page
      .locator("#panel")
      .evaluate((panel) => panel.scrollHeight - panel.clientHeight);
    assert.equal(hidden, 0, text);
  };
  await press("Learn to play");
  const steps = LESSONS.flatMap((lesson) => lesson.steps);
  for (const [index, { problem, task, moral }] of steps.entries()) {
    await canRead(task);
    const line = problem.split(" ")[5].split(".");
    for (let at = 0; at < line.length; at += 2) {
      // O may block either threat of a fork.
      const taken = /O/.test(await cell(line[at]).getAttribute("aria-label"));
      const move = taken ? line[at - 1] : line[at];
      await cell(move).tap();
      await cell(move).tap();
      const left = (line.length - at - 1) / 2;
      if (left > 0) await sees("#detail", new RegExp(`${left} moves? to go`));
    }
    const last = index === steps.length - 1;
    await sees("#status", last ? "The course is done" : "Solved");
    await canRead(moral);
    if (!last) await press("Next step");
  }
  assert.equal(await address(), "");
  await press("Play level 0");
  await press("Players");
  assert.equal(await page.inputValue("#player-O"), "0");
  await press("Learn");
  await reload();
  await press("Lessons");
  const done = page.locator("[data-choice]", { hasText: "done" });
  assert.equal(await done.count(), LESSONS.length);
});

test("a wrong move in a lesson is explained, and the place is kept", async (t) => {
  const hash = linkTo(["000", "111"]);
  const { page, play, press, sees, reload, address } = await visit(t, { hash });
  await press("Learn");
  await page.click('[data-choice="defence"]');
  await sees("#task-about", "How to defend, 1 of 2");
  await play("333");
  await sees("#status", "Not that one");
  await sees("#task-text", /fork/);
  await press("Try again");
  await play("130");
  await press("Next step");
  await sees("#task-about", "2 of 2");
  await reload();
  await sees("#task-about", "How to defend, 2 of 2");
  await press("Game");
  await sees("#detail", "O played 111");
  assert.equal(await address(), hash);
  await press("Learn");
  await sees("#task-about", "How to defend, 2 of 2");
});

test("a lesson is done only when none of its steps was skipped or given away", async (t) => {
  const { page, play, press, sees } = await visit(t);
  const lesson = '[data-choice="defence"]';
  await press("Learn");
  await page.click(lesson);
  await sees("#task-about", "1 of 2");
  await press("Solution");
  await sees("#task-about", "given away");
  await press("Next step");
  await sees("#task-about", "2 of 2");
  await play("211");
  await sees("#detail", "16 steps still to solve");
  await sees(lesson, "1 of 2");
  await page.click(lesson);
  await sees("#task-about", /1 of 2$/);
  await page.dblclick("#hint");
  assert.match(await page.textContent("#detail"), /Look in layer 1/);
  await play("130");
  await sees(lesson, "done");
});
