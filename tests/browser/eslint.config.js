import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
