// Starts a page with live cells. Where Python cannot run, the page stays as it was built.

import { playing } from "../children/children.js";
import { isTooOld } from "../page/browser-support.js";
import { downloadNotebook, notebookLink, onDownload } from "../page/download.js";
import { all, one, toast } from "../page/page.js";
import { button, Cell } from "./cell.js";
import { element, words } from "./outputs.js";
import { straightened } from "./quotes.js";
import { Runner } from "./runner.js";
import { earlierCode, ownCode, putCodeIn } from "./stored-code.js";

const notebook = one(".site-workshop");

/** Code whose cell a new release has dropped gets a cell at the end. @param {string} id */
function addCell(id) {
  const root = element("div", "site-cell", element("div", "site-output"));
  root.dataset.cell = id;
  notebook.append(element("p", "", words.left_over), root);
}

/** @param {Cell[]} cells */
function offerDownload(cells) {
  if (!notebookLink) return; // a teacher's page may have none
  function save() {
    const plain = cells.map((cell) => ({ ...cell, code: straightened(cell.code) }));
    downloadNotebook((file) => putCodeIn(file, plain));
  }
  onDownload(save);
  notebook.append(element("p", "", button("download", words.download, save)));
}

/** Replaced code is in one entry before it leaves the other. Returns false on failure.
 * @param {Cell} cell */
const store = ({ id, code, shipped, earlier }) =>
  earlierCode.write(id, earlier) && ownCode.write(id, code === shipped ? [] : [code]);

async function start() {
  const runner = new Runner();
  const { makeEditor } = await import(new URL("editor.js", import.meta.url).href);
  const onPage = all(".site-cell:not([data-hidden])").map((root) => root.dataset);
  const [kept, replaced] = [ownCode.readFor(onPage), earlierCode.readFor(onPage)];
  for (const id of new Set([...kept.keys(), ...replaced.keys()])) {
    if (!onPage.some(({ cell }) => cell === id)) addCell(id);
  }
  const cells = all(".site-cell").map((root) => new Cell(root, runner));
  const shown = cells.filter((cell) => !cell.isHidden);
  runner.cells.push(...cells);
  runner.names();
  let isKept = true;

  for (const [place, cell] of shown.entries()) {
    cell.code = kept.get(cell.id)?.[0] ?? cell.shipped;
    cell.earlier = replaced.get(cell.id) ?? [];
    const editor = makeEditor({
      code: cell.code,
      label: words.code.replace("{number}", String(place + 1)),
      suggestions: words.suggestions,
      names: () => runner.names(),
      pageCode: () => shown.map((each) => each.code).join("\n"),
      onRun: () => runner.run(cell),
      /** @param {string} code */
      onChange(code) {
        cell.changed(code);
        runner.staleness.check();
        const wasKept = isKept;
        isKept = store(cell);
        if (wasKept && !isKept) toast(words.not_stored);
      },
    });
    cell.open(editor);
  }
  runner.staleness.checkStoredCode();
  offerDownload(cells);

  // Another tab has the same page.
  let known = kept;
  addEventListener("storage", () => {
    const [now, earlier] = [ownCode.read(), earlierCode.read()];
    for (const cell of shown) {
      cell.earlier = earlier.get(cell.id) ?? [];
      const [code, before] = [now, known].map((all) => all.get(cell.id)?.[0] ?? cell.shipped);
      if (code !== before && code !== cell.code) cell.editor?.replace(code);
    }
    known = now;
  });
}

/** @param {string} text */
const say = (text) =>
  all(".site-cell:not([data-hidden])")[0]?.before(element("p", "site-cut", text));

if (isTooOld) say(words.too_old);
else if (playing !== null) start().catch(() => say(words.cannot_load));
