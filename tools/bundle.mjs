// Bundles the scripts and styles into cardgames/_vendor/bundles, for the site and for Jupyter.
import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const OUT = "cardgames/_vendor/bundles";
const VIEW = "cardgames/display/view";
const BROWSER = "cardgames/publish/browser";
const THEME = "cardgames/publish/theme";

const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["safari15.4", "chrome100", "firefox100"],
  charset: "utf8",
  external: ["*.svg", "*.woff2"],
  logLevel: "warning",
};

const scripts = (folder, entryPoints, format = common.format) =>
  build({ ...common, format, entryPoints, entryNames: "[name]", outdir: `${OUT}/${folder}` });

function styles(name, sheets) {
  const contents = sheets.map((sheet) => `@import "./${sheet}";`).join("\n");
  const stdin = { contents, loader: "css", resolveDir: "." };
  return build({ ...common, stdin, outfile: `${OUT}/${name}` });
}

const theme = readdirSync(THEME).filter((name) => name.endsWith(".css"));
const page = [...theme.sort().map((name) => `${THEME}/${name}`), "cardgames/display/figures.css"];
const view = ["view", "cards", "table", "forms", "sideways"].map((name) => `${VIEW}/${name}.css`);
const site = ["site", "activities", "workshop", "editor", "search-engine", "worker"];

rmSync(OUT, { recursive: true, force: true });
await Promise.all([
  // A page takes one script and one style sheet: "activities" if it has any, "workshop" if it
  // has live cells, or else "site". The others are loaded when they are needed.
  scripts("site", [...site.map((name) => `${BROWSER}/${name}.js`), { in: "uqr", out: "uqr" }]),
  scripts("inline", [`${BROWSER}/early.js`], "iife"),
  styles("site/site.css", page),
  styles("site/activities.css", [...page, ...view]),
  styles("site/workshop.css", [...page, ...view, `${BROWSER}/workshop.css`]),
  // anywidget loads its module from a blob address, where relative imports fail.
  scripts("jupyter", [`${VIEW}/jupyter.js`]),
  styles("jupyter/jupyter.css", view),
]);
