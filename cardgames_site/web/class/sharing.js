// The ways out: the class code, children's passes and the backup file.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { device } from "../children/device.js";
import { dayOf } from "../children/numbers.js";
import { childrenByName } from "../children/profile.js";
import { filled, keepShowing, one, onTap } from "../page/page.js";
import { toBackup } from "./backup.js";
import { classCode, classHere, passCode, readCode } from "./carrying.js";
import { entriesToShare } from "./changes.js";
import {
  called,
  dayInWords,
  dialogCalled,
  faceOf,
  root,
  siteAddress,
  tell,
  words,
} from "./context.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Summary } from "./summary.js" */

const COPIED = "device/copied";

/** @param {string} code */
const linkTo = (code) => `${location.origin}${location.pathname}#${code}`;

/** @param {string} address @param {"L" | "M"} level @param {string} label */
const qrCode = (address, level, label) =>
  h("cardgames-qr", { level, address, role: "img", "aria-label": label });

function showCode() {
  const code = classCode();
  if (!readCode(code).ledger.size) return tell(words.nobody, true);
  const address = linkTo(code);
  // A screen has no stains to correct for, and fewer squares are easier to read.
  patch(one(".site-code-picture"), qrCode(address, "L", words.class_code));
  const link = one("[data-does=copy-code]");
  link.setAttribute("href", address);
  link.dataset.code = address;
  one(".site-icon + span", link).textContent = words.copy_link;
  dialogCalled("site-code").showModal();
}

/** @param {Event} event */
async function copyCode(event) {
  event.preventDefault();
  const link = one("[data-does=copy-code]");
  const copying = navigator.clipboard?.writeText(link.dataset.code ?? "").then(() => true);
  const isCopied = await copying?.catch(() => false);
  one(".site-icon + span", link).textContent = isCopied ? words.copied : words.copy_yourself;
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
  const code = qrCode(address, "M", filled(words.pass_of, { name: called(record) }));
  return h(
    "div",
    { class: "site-pass" },
    about,
    h("a", { href: address, "data-pass": true }, code),
  );
}

/** Shows these children's passes in place of the rest of the page. @param {Child[]} children */
export function showPasses(children) {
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
  one("[data-does=copy-code]").addEventListener("click", copyCode);
  onTap("[data-does=show-passes]", () => showPasses(childrenByName()));
  onTap("[data-does=hide-passes]", hidePasses);
  onTap("[data-does=save-backup]", saveBackup);
  keepShowing(showWhenCopied);
}
