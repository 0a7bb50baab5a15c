// Checks the page against the oldest browsers, which package.json names, with
// MDN's data on what each of them has. The published rules that do this overlook
// light-dark(), or static methods such as AbortSignal.any().

import css from "@eslint/css";
import data from "@mdn/browser-compat-data/forLegacyNode";
import parser from "@typescript-eslint/parser";
import browserslist from "browserslist";

const OLDEST = browserslist().map((entry) =>
  entry.replace("ios_saf", "safari_ios").split(" "),
);

// Properties that the page can do without, or that it also gives with a prefix.
const DISPENSABLE = [
  "cursor",
  "forced-color-adjust",
  "overflow-anchor",
  "resize",
  "user-select",
  "-webkit-tap-highlight-color",
];

/** Reports the node if one of the oldest browsers lacks MDN's feature. */
function check(context, node, name, feature) {
  const support = feature?.__compat?.support;
  const has = ([browser, version]) =>
    [support[browser]]
      .flat()
      .some(({ version_added: added, flags, prefix }) => {
        const since = parseFloat(String(added).replace("≤", ""));
        return !flags && !prefix && since <= parseFloat(version);
      });
  const lacking = support ? OLDEST.filter((each) => !has(each)) : [];
  if (lacking.length === 0) return;
  const browsers = lacking.map((each) => each.join(" ")).join(", ");
  context.report({ node, message: `${name} is not in ${browsers}` });
}

/** MDN files a function or a unit under its type, at any depth. */
function find(features, name) {
  const below = Object.entries(features).filter(([key]) => key !== "__compat");
  return (
    features[name] ?? below.map(([, each]) => find(each, name)).find(Boolean)
  );
}

function checkStyles(context) {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  let property;
  const look = (node, name, feature) =>
    DISPENSABLE.includes(property) || check(context, node, name, feature);
  const among = (features) => (node) =>
    look(node, node.name, find(features, node.name));
  return {
    Atrule: among(atRules),
    Feature: among(atRules.media),
    "PseudoClassSelector, PseudoElementSelector": among(selectors),
    "Rule Rule, Rule Atrule": (node) =>
      look(node, "Nesting", selectors.nesting),
    Declaration(node) {
      property = node.property;
      look(node, property, properties[property]);
    },
    "Declaration:exit": () => (property = undefined),
    Identifier: (node) =>
      look(node, node.name, properties[property]?.[node.name]),
    Function: among(types),
    Dimension: (node) => look(node, node.unit, types.length[node.unit]),
    // The value of a custom property is not parsed.
    Raw(node) {
      for (const [name] of node.value.matchAll(/[\w-]+(?=\()/g))
        look(node, name, find(types, name));
    },
  };
}

/** A name means what TypeScript's library declares it as. */
function checkScripts(context) {
  const { program, getSymbolAtLocation } = context.sourceCode.parserServices;
  const globals = { ...data.api, ...data.javascript.builtins };
  const topLevel = { ...data.api.Window, ...globals };
  return {
    Identifier(node) {
      const { name } = node;
      const declared = getSymbolAtLocation(node)?.valueDeclaration;
      const file = declared?.getSourceFile();
      if (!file || !program.isSourceFileDefaultLibrary(file)) return;
      // A static member is declared in the type of a variable.
      const type = declared.parent.name ?? declared.parent.parent?.name;
      const owner = type?.text.replace(/Constructor$/, "");
      const members = owner ? globals[owner] : topLevel;
      const feature = members?.[name] ?? members?.[`${name}_static`];
      check(context, node, name, feature);
    },
  };
}

const rules = {
  styles: { create: checkStyles },
  scripts: { create: checkScripts },
};

export default [
  { ignores: ["web/vendor/"] },
  { plugins: { css, browsers: { rules } } },
  {
    files: ["**/*.css"],
    language: "css/css",
    rules: { "browsers/styles": "error" },
  },
  {
    files: ["**/*.js"],
    languageOptions: { parser, parserOptions: { projectService: true } },
    rules: { "browsers/scripts": "error" },
  },
];
