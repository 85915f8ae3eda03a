// Searches the index that Material's plugin wrote. A word matches inside longer words too, which
// suits languages that join words and add endings: "kløver" finds "kløverkortet".
import { address, one, page } from "./page.js";

/** @typedef {{url: string, page: string, title: string, text: string}} Section */

const MOST_RESULTS = 30;
const searchBox = /** @type {HTMLInputElement} */ (one("#site-search input"));
const outcome = one(".site-found");

/** @type {Promise<Section[]> | undefined} */
let loading;

/** Lower case, and "klover" or "klöver" for "kløver". The length stays. @param {string} text */
const fold = (text) => text.toLowerCase().replace(/[øö]/g, "o").replace(/[åäæ]/g, "a");

/** @param {string} html */
function plain(html) {
  const parsed = new DOMParser().parseFromString(html.replaceAll("<", " <"), "text/html");
  return (parsed.body.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** @returns {Promise<Section[]>} */
async function load() {
  /** @type {{docs: {location: string, title: string, text: string}[]}} */
  const { docs } = await (await fetch(`${page.home}search/search_index.json`)).json();
  const titles = new Map(docs.map((each) => [each.location, plain(each.title)]));
  return docs.map(({ location, title, text }) => ({
    url: address(location),
    page: location.includes("#") ? (titles.get(location.split("#")[0]) ?? "") : "",
    title: plain(title),
    text: plain(text),
  }));
}

/** Zero unless every word is there. @param {Section} section @param {string[]} words */
function score(section, words) {
  const [title, above, text] = [section.title, section.page, section.text].map(fold);
  const points = words.map(
    (word) =>
      (title.includes(word) ? 10 : 0) +
      (above.includes(word) ? 1 : 0) +
      Math.min(text.split(word).length - 1, 4),
  );
  return points.includes(0) ? 0 : points.reduce((sum, each) => sum + each, 0);
}

/** @param {string} tag @param {(string | Node)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Section} section @param {string} word */
function result({ url, page, title, text }, word) {
  const at = fold(text).indexOf(word);
  const from = at > 50 ? text.indexOf(" ", at - 50) + 1 : 0;
  const excerpt = text.slice(from > at ? Math.max(at, 0) : from).replace(/^(.{140}\S*) .*/, "$1 …");
  const found = fold(excerpt).indexOf(word);
  const [start, end] = [found, found + word.length];
  const marked = [excerpt.slice(0, start), element("mark", excerpt.slice(start, end))];
  const body = found < 0 ? [excerpt] : [...marked, excerpt.slice(end)];
  const heading = element("strong", page ? `${page} › ${title}` : title);
  const link = element("a", heading, element("span", ...body));
  link.setAttribute("href", url);
  return element("li", link);
}

/** @param {Section[]} sections */
function search(sections) {
  const words = fold(searchBox.value.normalize()).match(/[\p{L}\p{N}]+|[♣♦♥♠]/gu) ?? [];
  const found = sections
    .map((section) => ({ section, points: score(section, words) }))
    .filter(({ points }) => points)
    .sort((a, b) => b.points - a.points);
  // The longest word says most: "kløver" in "jeg har kløver".
  const [longest = ""] = [...words].sort((a, b) => b.length - a.length);
  const best = found.slice(0, MOST_RESULTS).map((hit) => result(hit.section, longest));
  one(".site-results").replaceChildren(...best);
  const sentence = found.length ? page.words.found : page.words.found_none;
  outcome.textContent = searchBox.value.trim() && sentence.replace("{count}", String(found.length));
}

export async function startSearch() {
  searchBox.oninput = startSearch;
  try {
    loading ??= load();
    search(await loading);
  } catch {
    loading = undefined;
    outcome.textContent = page.words.search_failed;
  }
}
