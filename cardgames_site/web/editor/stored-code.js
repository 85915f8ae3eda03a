// The child's code on the device: the cells that differ from the page, by their ids.

import { read, setAside, write } from "../children/storage.js";
import { parsed } from "../page/json.js";
import { language, pageName } from "../page/page.js";

const LIKENESS = /^([0-9a-f]{8})-([0-9a-f]{8})(?:-\d+)?$/;

/** Versions of code by cell id, in one of the child's entries. A lone one is stored as a text. */
class StoredCode {
  #key;

  /** @param {string} kind */
  constructor(kind) {
    this.#key = `${kind}/${language}/${pageName}`;
  }

  /** An entry that cannot be read is set aside, since the next keystroke would write over it.
   * @returns {Map<string, string[]>} */
  read() {
    const stored = parsed(read(this.#key) ?? "{}");
    if (!stored || typeof stored !== "object" || Array.isArray(stored)) {
      setAside(this.#key);
      return new Map();
    }
    const kept = new Map(Object.entries(stored).map(([id, code]) => [id, [code].flat()]));
    return new Map([...kept].filter(([, all]) => all.every((code) => typeof code === "string")));
  }

  /** Only this cell is written, since another tab may have changed the others.
   * Returns false on failure. @param {string} id @param {string[]} versions */
  write(id, versions) {
    const kept = this.read();
    if (JSON.stringify(kept.get(id) ?? []) === JSON.stringify(versions)) return true;
    if (versions.length) kept.set(id, versions);
    else kept.delete(id);
    return this.#writeAll(kept);
  }

  /** Returns the code, after moving what has lost its cell. @param {DOMStringMap[]} cells */
  readFor(cells) {
    const kept = this.read();
    let hasMoved = false;
    for (const isSame of SIGNS_OF_THE_SAME_CELL) {
      for (const [id, code] of [...kept]) {
        if (cells.some(({ cell }) => cell === id)) continue;
        const found = cells.filter((each) => !kept.has(each.cell ?? "") && isSame(each, id));
        if (found.length !== 1) continue;
        kept.delete(id);
        kept.set(found[0].cell ?? "", code);
        hasMoved = true;
      }
    }
    if (hasMoved) this.#writeAll(kept);
    return kept;
  }

  /** @param {Map<string, string[]>} kept */
  #writeAll(kept) {
    const entries = [...kept].map(([id, all]) => [id, all.length > 1 ? all : all[0]]);
    return write(this.#key, kept.size ? JSON.stringify(Object.fromEntries(entries)) : null);
  }
}

/** A likeness is a hash of the cell's source, and one of the text above it.
 * @param {number[]} hashes @returns {(cell: DOMStringMap, id: string) => boolean} */
const alikeIn = (hashes) => (cell, id) => {
  const [now, then] = [LIKENESS.exec(cell.likeness ?? ""), LIKENESS.exec(id)];
  return Boolean(now && then && hashes.every((hash) => now[hash] === then[hash]));
};

/** The surest first. @type {((cell: DOMStringMap, id: string) => boolean)[]} */
const SIGNS_OF_THE_SAME_CELL = [
  (cell, id) => cell.position === id,
  alikeIn([1, 2]),
  alikeIn([1]),
  alikeIn([2]),
];

export const ownCode = new StoredCode("code");
/** What "start over" has replaced. */
export const earlierCode = new StoredCode("earlier-code");

/** Puts the child's code into the notebook that is downloaded.
 * @param {import("../page/download.js").Notebook} notebook
 * @param {{id: string, code: string, shipped: string}[]} cells */
export function putCodeIn(notebook, cells) {
  for (const { id, code } of cells.filter((cell) => cell.code !== cell.shipped)) {
    const blank = { id, cell_type: "code", metadata: {} };
    const found = notebook.cells.find((cell) => cell.id === id);
    if (!found) notebook.cells.push(blank);
    Object.assign(found ?? blank, { source: code, outputs: [], execution_count: null });
  }
}
