// The search dialog. What does the searching is fetched when the dialog first opens.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { address, language, one, page } from "../page/page.js";
import "./unfold.js";

/** @typedef {import("./search-engine.js").Hit} Hit */

const searchBox = /** @type {HTMLInputElement} */ (one("#site-search input"));
const outcome = one(".site-found");
const results = one(".site-results");
const pageGame = one("#site-content").dataset.section?.match(/go-fish|hearts/)?.[0];

/** @type {Promise<ReturnType<typeof import("./search-engine.js").engine>> | undefined} */
let loading;
let attempts = 0;

async function load() {
  // A browser remembers an import that failed, so each attempt has an address of its own.
  const script = new URL(`search-engine.js#${attempts++}`, import.meta.url);
  /** @type {[typeof import("./search-engine.js"), Response]} */
  const [{ engine }, index] = await Promise.all([
    import(script.href),
    fetch(`${page.home}search/search_index.json`),
  ]);
  return engine(await index.json(), language);
}

/** @param {Hit} hit */
function result({ location, heading, parts }) {
  const body = parts.map(({ text, marked }) => (marked ? h("mark", {}, text) : text));
  const inside = [h("strong", {}, heading), h("span", {}, ...body)];
  return h("li", {}, h("a", { href: address(location) }, ...inside));
}

/** @param {KeyboardEvent} event */
async function openFirstOnEnter({ key, isComposing }) {
  if (key !== "Enter" || isComposing) return;
  await startSearch();
  results.querySelector("a")?.click();
}

export async function startSearch() {
  searchBox.oninput = startSearch;
  searchBox.onkeydown = openFirstOnEnter;
  try {
    loading ??= load();
    const hits = (await loading)(searchBox.value, pageGame);
    patch(results, ...hits.map(result));
    const sentence = hits.length ? page.words.found : page.words.found_none;
    outcome.textContent = searchBox.value.trim() && sentence.replace("{count}", `${hits.length}`);
  } catch {
    loading = undefined;
    outcome.textContent = page.words.search_failed;
  }
}
