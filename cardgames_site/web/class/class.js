// Starts the adults' page about the children, and keeps it up to date.
import { patch } from "../../../cardgames/display/view/dom.js";
import { addChild, childrenByName } from "../children/profile.js";
import { keepShowing, one, onTap } from "../page/page.js";
import { FOR_ADULTS } from "../scanner/links.js";
import { startScanner } from "../scanner/scanner.js";
import { storedEntries, undo, undoable } from "./changes.js";
import { dialogCalled, lessonsOn, orRefuse, root, tell, words } from "./context.js";
import { readSummaries } from "./entries.js";
import { overview } from "./overview.js";
import { startReceiving, takeCode } from "./receiving.js";
import { onReportTap, report } from "./reports.js";
import { startSharing } from "./sharing.js";

/** @import { Row } from "./overview.js" */

// A family sees each child's card at once. In a class, a tap on a name opens it.
const MOST_CARDS = 4;

const reportDialog = dialogCalled("site-report");
/** The child whose card was last opened. @type {string | undefined} */
let chosen;

function show() {
  const entries = storedEntries();
  const [records, lessons] = [readSummaries(entries), lessonsOn(entries)];
  /** @type {Row[]} */
  const rows = childrenByName().flatMap((child) => {
    const record = records.get(child);
    return record ? [[child, record]] : [];
  });
  /** @param {Row[]} some */
  const cards = (some) => some.map((row) => report(...row, lessons, rows.length > 1));
  const opened = rows.filter(([child]) => child === chosen && reportDialog.open);
  one(".site-empty").hidden = rows.length > 0;
  patch(one(".site-overview"), ...(rows.length > 1 ? overview(rows, lessons) : []));
  patch(one(".site-reports"), ...(rows.length > MOST_CARDS ? [] : cards(rows)));
  patch(one(".site-chosen"), ...cards(opened));
  if (!opened.length) reportDialog.close();
  const status = one(".site-outcome [role=status]");
  one("[data-does=undo]").hidden = !undoable();
  status.textContent ||= undoable() ?? "";
  // The button says what it undoes when something else has been said since.
  const isPlain = status.textContent === undoable();
  one("[data-does=undo] > :last-child").textContent = isPlain ? words.undo : words.undo_earlier;
}

one(".site-overview").addEventListener("click", ({ target }) => {
  chosen = /** @type {Element} */ (target).closest("button")?.value;
  if (chosen === undefined) return;
  reportDialog.showModal();
  show();
});
reportDialog.addEventListener("close", show);
for (const cards of [".site-reports", ".site-chosen"]) {
  one(cards, root).addEventListener("click", onReportTap);
}
onTap(".site-class .site-new-child", () => addChild());
onTap("[data-does=undo]", () =>
  orRefuse(() => {
    undo();
    tell(words.undone);
  }),
);
keepShowing(show);
addEventListener("resize", show);
startScanner((path) => {
  const [, code] = path.match(FOR_ADULTS) ?? [];
  if (!code) return false;
  dialogCalled("site-scanner").close();
  takeCode(code);
  return true;
});
startSharing();
startReceiving();
