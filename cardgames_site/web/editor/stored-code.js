// The child's code on the device: the cells that differ from the page, by their ids.

import { read, write } from "../children/storage.js";
import { parsed } from "../page/json.js";
import { address, language } from "../page/page.js";

const path = location.pathname.slice(new URL(address("")).pathname.length);
const name = decodeURIComponent(path).replace(new RegExp(`^${language}/|/(index.html)?$`, "g"), "");
const LIKENESS = /^([0-9a-f]{8})-([0-9a-f]{8})(?:-\d+)?$/;

/** Code by cell id, in one of the child's entries. */
class StoredCode {
  #key;

  /** @param {string} kind */
  constructor(kind) {
    this.#key = `${kind}/${language}/${name}`;
  }

  /** @returns {Map<string, string>} */
  read() {
    const entries = Object.entries(parsed(read(this.#key)) ?? {});
    return new Map(entries.filter(([, code]) => typeof code === "string"));
  }

  /** Only this cell is written, since another tab may have changed the others.
   * Returns false on failure. @param {string} id @param {string | undefined} code */
  write(id, code) {
    const kept = this.read();
    if (kept.get(id) === code) return true;
    if (code === undefined) kept.delete(id);
    else kept.set(id, code);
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

  /** @param {Map<string, string>} kept */
  #writeAll(kept) {
    return write(this.#key, kept.size ? JSON.stringify(Object.fromEntries(kept)) : null);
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

/** Download the page's notebook with the child's code in it.
 * @param {string} url @param {{id: string, code: string, shipped: string}[]} cells */
export async function download(url, cells) {
  const notebook = await (await fetch(url)).json();
  for (const { id, code } of cells.filter((cell) => cell.code !== cell.shipped)) {
    const blank = { id, cell_type: "code", metadata: {} };
    const found = notebook.cells.find((/** @type {{id: string}} */ cell) => cell.id === id);
    if (!found) notebook.cells.push(blank);
    Object.assign(found ?? blank, { source: code, outputs: [], execution_count: null });
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const download = decodeURIComponent(url.slice(url.lastIndexOf("/") + 1));
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
}
