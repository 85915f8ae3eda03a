// Turns a text into terms, so that two ways of saying one thing come out alike.
import { stemmer as norwegian } from "@orama/stemmers/norwegian";
import { stemmer as swedish } from "@orama/stemmers/swedish";

export const WORD = /([\p{L}\p{N}]+|[♣♦♥♠])/gu;

/** Snowball leaves the ending on "hjerterne", "kortet" and "projektorn". @type {Record<string, (word: string) => string>} */
const STEMMERS = {
  nb: (word) => norwegian(word.replace(/erne$/, "er")),
  sv: (word) => swedish(word.replace(/(...)et$/, "$1").replace(/orn$/, "or")),
};

/** Lower case, and "klover" or "klöver" for "kløver". @param {string} text */
const fold = (text) => text.normalize().toLowerCase().replace(/[øö]/g, "o").replace(/[äæ]/g, "a");

/**
 * Returns a function that gives a text's stems, with each synonym replaced by its group's first.
 * @param {string[]} groups Synonyms, with commas between them. @param {string} language
 * @returns {(text: string) => string[]}
 */
export function reader(groups, language) {
  const stem = STEMMERS[language];
  /** Stemmed twice, as "kløveren" gives "kløver", which gives "kløv". @param {string} text */
  const stems = (text) => (fold(text).match(WORD) ?? []).map((word) => stem(stem(word))).join(" ");
  const names = groups.map((group) => group.split(",").map(stems));
  const usual = new Map(names.flatMap((group) => group.map((name) => [name, group[0]])));
  const longestFirst = [...usual.keys()].sort((a, b) => b.length - a.length);
  const anyName = new RegExp(` (${longestFirst.join("|")})(?= |$)`, "g");
  return (text) =>
    ` ${stems(text)}`.replace(anyName, (_, name) => ` ${usual.get(name)}`).match(/\S+/g) ?? [];
}
