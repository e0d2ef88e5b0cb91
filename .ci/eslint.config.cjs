const { recommended } = require("@eslint/js").configs;

// The type checker knows the browser's globals, so undefined names are left to it.
module.exports = [
  recommended,
  { rules: { "no-undef": "off" } },
  { files: ["book/theme/*.js"], languageOptions: { sourceType: "script" } },
];
