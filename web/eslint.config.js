import js from "@eslint/js";

// The type checker finds undefined names, and knows which globals each file has.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
