import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/vendor/"] },
  js.configs.recommended,
  {
    // The newest syntax that all the browsers in package.json have.
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Files and engines supply text that must never become markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["site/service_worker.js"],
    languageOptions: { globals: globals.serviceworker },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
