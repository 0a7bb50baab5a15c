// The oldest browsers: the manual names them, and the linter enforces them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import browserslist from "browserslist";
import { ESLint } from "eslint";

test("the manual names the browsers of package.json", () => {
  const { chrome, firefox, safari, ios_saf } = Object.fromEntries(
    browserslist().map((entry) => entry.split(" ")),
  );
  const manual = readFileSync("../../docs/gui.md", "utf8");
  const versions = `Chrome ${chrome}, Firefox ${firefox} or Safari ${safari}, .* iOS ${ios_saf}\\.`;
  assert.match(manual, new RegExp(versions));
});

test("the linters refuse what those browsers lack", async () => {
  const [syntax, features] = ["eslint.config.js", "eslint.browsers.js"].map(
    (overrideConfigFile) => new ESLint({ overrideConfigFile }),
  );
  const [style, script] = ["web/styles/theme.css", "web/changes.js"];
  for (const [linter, filePath, text, complaint] of [
    [features, style, "a { color: light-dark(red, blue) }", /light-dark/],
    [features, style, "a { --x: light-dark(red, blue) }", /light-dark/],
    [features, style, "a { b { color: red } }", /Nesting.*safari 16.4/],
    [features, style, "a { text-wrap: balance }", /text-wrap/],
    [features, style, "a:popover-open { color: red }", /popover-open/],
    [features, style, "@starting-style { a { color: red } }", /starting-style/],
    [features, script, "AbortSignal.any([]);", /any/],
    [features, script, "document.body.checkVisibility();", /checkVisibility/],
    [features, script, "requestIdleCallback(() => {});", /requestIdle/],
    [syntax, script, "export default /a/v;", /regular expression flag/],
  ]) {
    const [{ messages }] = await linter.lintText(text, { filePath });
    assert.match(
      messages.map(({ message }) => message).join(),
      complaint,
      text,
    );
  }
});
