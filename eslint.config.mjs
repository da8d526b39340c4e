import js from "@eslint/js";
import globals from "globals";

// The folders of assets/edit. Each imports only those before it.
const ROOMS = ["base", "state", "controls", "plane", "files", "learn", "author", "app"];

const importsNone = (regex, message) => ({
  "no-restricted-imports": ["error", { patterns: [{ regex, message }] }],
});

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "one-var": ["error", "never"], "prefer-const": "error" },
  },
  ...ROOMS.map((room, place) => {
    const allowed = ROOMS.slice(0, place + 1);
    return {
      files: [`assets/edit/${room}/**`],
      rules: importsNone(
        `^(?!#(show|edit/(${allowed.join("|")}))/)`,
        `This room may import only #show/… and the rooms ${allowed.join(", ")}.`,
      ),
    };
  }),
  {
    files: ["assets/show/**", "playground/_export/**"],
    rules: importsNone("^(?!#show/)", "An exported page holds only #show/…."),
  },
  {
    files: ["playground/_site/workers/**"],
    languageOptions: { globals: { ...globals.worker, BUILD: "readonly", process: "readonly" } },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
