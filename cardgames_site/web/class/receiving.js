// The ways in: a code in the address, a backup file and a typed list.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { choose, PICTURES } from "../children/children.js";
import { tab } from "../children/device.js";
import { GUEST } from "../children/owners.js";
import { one, onTap } from "../page/page.js";
import { fromBackup, LARGEST_BACKUP } from "./backup.js";
import { classHere, madeHere, planCode, readCode } from "./carrying.js";
import { dialogCalled, orRefuse, words } from "./context.js";
import { planClass } from "./editing.js";
import { planBackup } from "./merging.js";
import { readingsOf } from "./names.js";
import { offer, offerCode } from "./preview.js";
import { Refusal } from "./refusal.js";
import { askWhoseStars } from "./reports.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Code } from "./code.js" */
/** @import { Planner } from "./preview.js" */

/** Makes these children the tab's players, unless the guest is. With none, the next page asks.
 * @param {Child[]} children */
function handOver(children = []) {
  if (tab.read("playing") !== GUEST) choose(children);
  one("[data-does=play]").hidden = false;
}

/** Previews a pass, then asks if the device's earlier player is that child. @param {Code} pass */
function offerPass(pass) {
  const isNew = planCode(pass).notes.some(({ kind }) => kind === "new");
  const [earlier, ...others] = madeHere();
  offerCode(pass, () => {
    const [child] = planCode(pass).children;
    const play = () => handOver(planCode(pass).children);
    play();
    const isOffered = isNew && !others.length && classHere().has(earlier) && child !== undefined;
    if (isOffered) askWhoseStars(earlier, child, play);
  });
}

/** @param {string} text */
export function takeCode(text) {
  orRefuse(() => {
    const code = readCode(text);
    if (code.kind === "pass") offerPass(code);
    else offerCode(code, handOver);
  });
}

function takeCodeFromAddress() {
  const text = location.hash.slice(1);
  const headings = [...document.querySelectorAll("[id]")].map(({ id }) => encodeURIComponent(id));
  if (!text || headings.includes(text) || /^section-\d+$/.test(text)) return;
  // It must not stay in the history, or follow the address when that is shared.
  history.replaceState(null, "", location.pathname + location.search);
  takeCode(text);
}

/** @param {File} file */
async function openBackup(file) {
  if (file.size > LARGEST_BACKUP) throw new Refusal("too_large");
  const saved = fromBackup(await file.text());
  offer((entries, ticks) => planBackup(entries, saved, ticks), words.backup_read, handOver);
}

/** @param {HTMLTextAreaElement} box @param {string[]} names */
function offerNames(box, names) {
  if (!names.length) throw new Refusal("no_names");
  /** @type {Planner} */
  const planner = (entries, ticks) => planClass(entries, names, PICTURES, ticks);
  // Until it is accepted, the list stays to be corrected.
  function done() {
    box.value = "";
    if (tab.read("playing") !== GUEST) choose([]);
  }
  offer(planner, words.class_added, done, false);
}

/** Adds the names in the box, after asking which column they are in. @param {HTMLTextAreaElement} box */
function addNames(box) {
  const readings = readingsOf(box.value);
  if (readings.length === 1) return offerNames(box, readings[0]);
  const choices = readings.map((names, value) => {
    const shown = value < readings.length - 1 ? names.slice(0, 5) : [words.all_columns];
    return h("button", { class: "site-plain", value }, ...shown.map((it) => h("span", {}, it)));
  });
  const form = one(".site-columns");
  patch(form, ...choices);
  form.onsubmit = ({ submitter }) =>
    orRefuse(() => offerNames(box, readings[Number(submitter?.getAttribute("value"))]));
  dialogCalled("site-columns").showModal();
}

export function startReceiving() {
  const fileBox = /** @type {HTMLInputElement} */ (one("[data-does=open-backup]"));
  fileBox.addEventListener("change", async () => {
    const [file] = fileBox.files ?? [];
    if (file) await orRefuse(() => openBackup(file));
    fileBox.value = "";
  });

  const dialog = dialogCalled("site-names");
  const namesBox = /** @type {HTMLTextAreaElement} */ (one("textarea", dialog));
  onTap("[data-does=type-class]", () => dialog.showModal());
  namesBox.form?.addEventListener("submit", () => {
    dialog.close();
    orRefuse(() => addNames(namesBox));
  });

  takeCodeFromAddress();
  addEventListener("hashchange", takeCodeFromAddress);
}
