// What the editor offers while a child types.

/**
 * @import { CompletionContext } from "@codemirror/autocomplete"
 * @typedef {Record<"api" | "view" | "card" | "any", string[]>} Names See completions.py.
 */

const PYTHON = `False None True break continue display elif else enumerate from import lambda len
  list max min print range return reversed round sorted sum while`.split(/\s+/);
const WORD = /[\p{L}\d_]*$/u;
const BOUND = /(?:def|for|import) ([\p{L}\d_]+)|([\p{L}\d_]+) = /gu;
const PARAMETER = /def [^(]+\(([\p{L}\d_]+)/gu;

/** @param {string} code @param {RegExp} pattern */
const found = (code, pattern) => Array.from(code.matchAll(pattern), ([, a, b]) => a ?? b);

/**
 * @param {CompletionContext} context
 * @param {Names} names
 * @param {string} pageCode
 */
export function complete({ state, pos, explicit }, names, pageCode) {
  const before = state.sliceDoc(0, pos);
  const line = before.slice(state.doc.lineAt(pos).from);
  const from = pos - (WORD.exec(line)?.[0].length ?? 0);
  const start = line.slice(0, line.length - (pos - from));
  const parameter = found(before, PARAMETER).at(-1);
  let labels = [...names.api, ...PYTHON, ...found(pageCode, BOUND), parameter ?? "view"];
  if (start.endsWith(".")) {
    const owner = WORD.exec(start.slice(0, -1))?.[0] ?? "";
    if (/^\d+$/.test(owner)) return null;
    if (/^(kort|card)(et)?$/.test(owner)) labels = names.card;
    else labels = [parameter, "view"].includes(owner) ? names.view : [...names.any, ...names.view];
  } else if (!explicit && (pos - from < 2 || /\b(def|for) $/.test(start))) return null;
  return { from, options: [...new Set(labels)].map((label) => ({ label })) };
}
