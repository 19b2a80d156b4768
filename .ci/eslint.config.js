// ESLint's recommended rules, for the modules of assets/web. To run: `npm ci && npm run lint` in this folder.

import js from "@eslint/js";
import globals from "globals";

export default [js.configs.recommended, { languageOptions: { sourceType: "module", globals: globals.browser } }];
