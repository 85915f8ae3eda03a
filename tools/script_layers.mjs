// ESLint's settings for the folders of cardgames_site/web: each imports only those listed after it.
const LAYERS = [
  "entries",
  "frame",
  "editor",
  "activities",
  "today",
  "class",
  "scanner",
  "links",
  "course",
  "search",
  "python",
  "offline",
  "children",
  "page",
];

/** @param {string} files @param {string[]} allowed */
function mayImport(files, allowed) {
  const regex = String.raw`^\.\./(?!(${["\\.\\.", ...allowed].join("|")})/)`;
  const message = "A folder imports only those listed after it in tools/script_layers.mjs.";
  return {
    files: [files],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

export default [
  mayImport("cardgames_site/web/**/*.js", []),
  ...LAYERS.map((name, at) => mayImport(`cardgames_site/web/${name}/*.js`, LAYERS.slice(at + 1))),
];
