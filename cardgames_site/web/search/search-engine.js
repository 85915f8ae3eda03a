// Finds the sections that answer a question. A bundle of its own, fetched when the search opens.
import MiniSearch from "minisearch";
import { reader, WORD } from "./reading.js";

/**
 * @typedef {object} Section A part of a page, or a word in the glossary.
 * @property {string} location
 * @property {string} title
 * @property {string} text A line for each paragraph, item or row.
 * @property {string} game The game that it is about, if only one.
 * @property {string[]} asked The ways that it may be asked for.
 */
/**
 * @typedef {object} Index The sections, and what build/search.toml says of the language.
 * @property {Section[]} docs
 * @property {string} filler
 * @property {string[]} same
 * @property {Record<string, string[]>} games
 * @property {Record<string, string[]>} variants
 */
/** @typedef {{location: string, heading: string, parts: {text: string, marked: boolean}[]}} Hit */

const LONGEST_QUESTION = 200;
const LONGEST_SHOWN = 1500; // characters; of a longer section, only the heading is shown
const MOST_HITS = 12;
const WEIGHT = { filler: 0.3, pair: 0.25, closestWay: 1.2 };
const OFF_GAME = { neither: 0.8, notOfPage: 0.6, notAsked: 0.3 }; // by a section's game

/** By address, with what only repeats the rules last. @type {[RegExp, number][]} */
const PLACES = [
  [/\/variants\/#/, 1.2], // above the rule that it changes, but only when asked for
  [/\/rules\//, 1.1],
  [/\/(tips|glossary)\/#/, 0.9],
  [/(^|\/)(workshop-|\d\d-|print\/.|adults\/class-.*#)/, 0.65],
];

/** Neighbours, since "hvor mange" is not "for mange". @param {string[]} stems */
const pairs = (stems) => stems.slice(1).map((stem, at) => `${stems[at]}+${stem}`);

/**
 * Returns the search. It takes a question, and the game to prefer if the question tells of none.
 * @param {Index} index @param {string} language
 * @returns {(question: string, pageGame?: string) => Hit[]}
 */
export function engine({ docs, filler, same, games, variants }, language) {
  const read = reader(same, language);
  const fillers = new Set(read(filler));
  const isTelling = (/** @type {string} */ stem) => !fillers.has(stem);
  const spaced = (/** @type {string[]} */ stems) => ` ${stems.join(" ")} `;
  const names = Object.values(games).map(([name]) => spaced(read(name)));

  /** A game's name says where to look and not what for, unless it is all. @param {string[]} stems */
  function termsOf(stems) {
    const rest = spaced(stems)
      .replace(RegExp(names.join("|"), "g"), " ")
      .split(" ")
      .filter(Boolean);
    const sought = rest.some(isTelling) ? rest : stems;
    return [...new Set([...sought, ...pairs(sought), ...pairs(sought.filter(isTelling))])];
  }

  const titles = new Map(docs.map((doc) => [doc.location, doc.title]));
  const ways = docs.map((doc) => [doc.title, ...doc.asked].map((way) => termsOf(read(way))));
  const texts = docs.map((doc) => termsOf(read(doc.text)));
  /** How many sections have each term. @type {Map<string, number>} */
  const counts = new Map();
  for (const term of texts.flatMap((text, id) => [...new Set([...text, ...ways[id].flat()])])) {
    counts.set(term, (counts.get(term) ?? 0) + 1);
  }

  /** @param {string} term */
  const importance = (term) =>
    (term.split("+").some(isTelling) ? 1 : WEIGHT.filler) * (term.includes("+") ? WEIGHT.pair : 1);
  /** @param {string} term */
  const weight = (term) => importance(term) * Math.log(1 + docs.length / (counts.get(term) ?? 1));
  const total = (/** @type {string[]} */ terms) => terms.reduce((sum, it) => sum + weight(it), 0);
  /** From 0 to 1: how much two questions have in common. @param {string[]} a @param {string[]} b */
  const likeness = (a, b) =>
    total(a.filter((term) => b.includes(term))) / Math.sqrt(total(a) * total(b)) || 0;

  const library = new MiniSearch({
    fields: ["ways", "text"],
    tokenize: (terms) => terms.split(","),
    searchOptions: { boost: { ways: 1.5 }, bm25: { k: 2, b: 0.4, d: 0.3 }, boostTerm: importance },
  });
  library.addAll(docs.map((_, id) => ({ id, ways: ways[id].join(), text: texts[id].join() })));

  /** A word that is nowhere may be two written as one, half typed, or misspelt. @param {string} stem */
  function known(stem) {
    if (counts.has(stem)) return [stem];
    const splits = [...stem].map((_, at) => read(`${stem.slice(0, at)} ${stem.slice(at)}`));
    const split = splits.slice(3, -2).find((parts) => parts.every((part) => counts.has(part)));
    const loosely = { prefix: stem.length > 1, fuzzy: stem.length > 3 && 1 };
    const [similar] = library.search(stem, loosely);
    return split ?? [similar?.terms[0].split("+")[0] ?? stem];
  }

  /** @param {Section} section @param {string[]} sought @returns {Hit} */
  function hit({ location, title, text }, sought) {
    const [address, anchor] = location.split("#");
    const parts = (text.length > LONGEST_SHOWN ? "" : text.trim()).split(WORD);
    const isSought = (/** @type {string} */ part) => read(part).some((it) => sought.includes(it));
    return {
      location,
      heading: anchor ? `${titles.get(address)} › ${title}` : title,
      parts: parts.map((part) => ({ text: part, marked: isSought(part) })),
    };
  }

  return (question, pageGame) => {
    const stems = read(question.slice(0, LONGEST_QUESTION)).flatMap(known);
    const terms = termsOf(stems);
    const sought = stems.filter((stem) => isTelling(stem) && terms.includes(stem));
    const says = (/** @type {string} */ phrase) => spaced(stems).includes(spaced(read(phrase)));
    const game =
      Object.keys(games).find((each) => says(games[each][0])) ??
      Object.keys(games).find((each) => games[each].some(says));
    const matches = library.search(terms.join(), {
      filter: (match) => sought.filter((it) => match.terms.includes(it)).length > sought.length / 4,
    });
    // MiniSearch multiplies by the number of terms found, which would count the filler in full.
    const sums = matches.map((match) => match.score / match.terms.length);
    const scored = matches.map(({ id }, at) => {
      const doc = docs[id];
      const closest = Math.max(...ways[id].map((way) => likeness(way, terms)));
      const relevance = sums[at] / Math.max(...sums) + WEIGHT.closestWay * closest;
      const place = PLACES.find(([address]) => address.test(doc.location))?.[1] ?? 1;
      const elsewhere = doc.game ? OFF_GAME[game ? "notAsked" : "notOfPage"] : OFF_GAME.neither;
      const fit = doc.game === (game ?? pageGame ?? doc.game) ? 1 : elsewhere;
      return { doc, score: relevance * place * fit };
    });
    const ranked = scored.sort((a, b) => b.score - a.score).map(({ doc }) => doc);
    // A variant comes first only when it is asked for.
    const first = ranked.find(({ location }) => {
      const keys = Object.keys(variants).filter((key) => location.includes(key));
      return !keys.length || keys.some((key) => variants[key].some(says));
    });
    const best = [...new Set(first ? [first, ...ranked] : ranked)];
    return best.slice(0, MOST_HITS).map((doc) => hit(doc, sought));
  };
}
