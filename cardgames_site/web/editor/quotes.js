// An iPad's keyboard turns quotation marks, hyphens and spaces into ones that Python cannot read,
// and pasted text brings signs that nobody can see.

const DOUBLE = "“”„«»";
const SINGLE = "‘’‚";
const PLAIN = String.raw`#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const FANCY = [`${DOUBLE}"`, `${SINGLE}'`].map((q) => `[${q}][^${q}\\n]*[${q}]`).join("|");
const PIECES = new RegExp(`(${PLAIN})|${FANCY}|[^\\0-~]`, "gu");
const TEXTS = new RegExp(`${PLAIN}|(["'].*)`, "g"); // the last kind has not been closed yet
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** What a plain keyboard would have typed. @param {string} text */
const straight = (text) =>
  text
    .replace(new RegExp(`[${DOUBLE}]`, "g"), '"')
    .replace(new RegExp(`[${SINGLE}]`, "g"), "'")
    .replace(/[–−]/g, "-")
    .replace(/\p{Zs}/gu, " ")
    .replace(/[\u2028\u2029]/g, "\n")
    .replace(/\p{Cf}/gu, "");

/** The same for whole code, whose comments and proper strings keep all that can be seen.
 * @param {string} code */
export const straightened = (code) =>
  code.replace(INVISIBLE, "").replace(PIECES, (piece, plain) => {
    if (plain) return piece;
    if ([...piece].length === 1) return straight(piece);
    return straight(piece[0]) + piece.slice(1, -1) + straight(piece.slice(-1));
  });

/** Returns what to insert for a typed sign. In a text it stays, unless it is there to end the text.
 * @param {string} sign @param {string} before @param {string} after */
export function asTyped(sign, before, after) {
  const around = [...(before + after).matchAll(TEXTS)].find(({ 0: text, 1: isOpen, index }) => {
    const end = index + text.length + (isOpen || text[0] === "#" ? 1 : 0);
    return index < before.length && before.length < end;
  });
  if (!around) return straight(sign);
  const [text, isOpen] = around;
  if (!isOpen || straight(sign) !== text[0]) return sign;
  const written = before.slice(around.index + 1);
  const quotes = [...written].filter((each) => straight(each) === text[0]);
  const isInnerQuote = quotes.length % 2 === 1 || "«„".includes(sign) || written.endsWith(" ");
  return isInnerQuote ? sign : text[0];
}
