// The ways out: the whole class as a code, children's passes and the backup file.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { device } from "../children/device.js";
import { dayOf } from "../children/numbers.js";
import { childrenByName } from "../children/profile.js";
import { filled, keepShowing, one, onTap } from "../page/page.js";
import { codeDrawer, showLargeCode } from "../page/qr.js";
import { toBackup } from "./backup.js";
import { classCode, classHere, passCode, readCode } from "./carrying.js";
import { entriesToShare } from "./changes.js";
import { called, dayInWords, faceOf, root, siteAddress, tell, words } from "./context.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Summary } from "./summary.js" */

const COPIED = "device/copied";

/** @param {string} code */
const linkTo = (code) => `${location.origin}${location.pathname}#${code}`;

function showCode() {
  const code = classCode();
  if (!readCode(code).ledger.size) return tell(words.nobody, true);
  showLargeCode(linkTo(code), words.code_holds);
}

/** @param {Child} child @param {Summary} record */
function pass(child, record) {
  const address = linkTo(passCode(child));
  const about = h(
    "div",
    {},
    faceOf(record),
    h("strong", {}, called(record)),
    h("small", {}, words.pass_hint),
    h("small", {}, siteAddress),
  );
  const label = filled(words.pass_of, { name: called(record) });
  const code = h("cardgames-qr", { address, role: "img", "aria-label": label });
  return h(
    "div",
    { class: "site-pass" },
    about,
    h("a", { href: address, "data-pass": true }, code),
  );
}

/** Shows these children's passes in place of the rest of the page. @param {Child[]} children */
export async function showPasses(children) {
  await codeDrawer(); // or they could be printed without their codes
  const records = classHere();
  const cards = children.flatMap((child) => {
    const record = records.get(child);
    return record ? [pass(child, record)] : [];
  });
  if (!cards.length) return tell(words.nobody, true);
  patch(one(".site-pass-cards"), ...cards);
  one(".site-passes").hidden = false;
  one(".site-passes .site-print").focus();
}

function hidePasses() {
  one(".site-passes").hidden = true;
  patch(one(".site-pass-cards"));
  one("[data-does=show-passes]").focus();
}

function saveBackup() {
  const now = new Date();
  const text = toBackup(entriesToShare().set(COPIED, now.toISOString()));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = filled(words.file_name, { date: now.toLocaleDateString("sv") });
  Object.assign(document.createElement("a"), { href, download }).click();
  device.write(COPIED, now.toISOString());
  tell(filled(words.backup_saved, { file: download }));
}

function showWhenCopied() {
  const day = dayOf(new Date(device.read(COPIED) ?? ""));
  const text = day ? filled(words.last_copy, { date: dayInWords(day) }) : words.no_copy;
  one(".site-copied", root).textContent = text;
}

export function startSharing() {
  onTap("[data-does=show-code]", showCode);
  onTap("[data-does=show-passes]", () => showPasses(childrenByName()));
  onTap("[data-does=hide-passes]", hidePasses);
  onTap("[data-does=save-backup]", saveBackup);
  keepShowing(showWhenCopied);
}
