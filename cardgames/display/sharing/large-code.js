/** A dialog that fills the screen with a link's QR code, on the site and in Jupyter. */
import { copyFrom } from "../view/clipboard.js";
import { findAll, h, patch } from "../view/dom.js";
import { drawCode } from "./qr-code.js";

/** @import { Words } from "./qr-code.js" */

const LONGEST_IN_CLASSROOM = 2024;

const STYLE = `
  .cg-large-code { box-sizing: border-box; width: 100vw; max-width: none; height: 100dvh;
    max-height: none; margin: 0; padding: 0; border: 0; background: #fff; color: #23302b;
    color-scheme: light; font-size: 17px; font-weight: 700 }
  .cg-large-code[open] { display: flex; flex-direction: column; align-items: center;
    justify-content: center }
  .cg-large-code > div { flex: none; width: min(100vw, 100dvh - 290px) }
  .cg-large-code form { display: grid; gap: 8px; width: min(100vw - 24px, 320px); margin: 0 12px }
  .cg-large-code form > * { box-sizing: border-box; display: grid; place-items: center;
    min-width: 0; min-height: 44px; padding: 0 14px; border: 0; border-radius: 22px;
    background: #f6ecd4; color: inherit; font: inherit; cursor: pointer }
  .cg-large-code form > p { margin: 0; padding: 0; background: none; cursor: auto }
  .cg-large-code form > [data-does="copy"] { background: #ffd34e }
  .cg-large-code form > input { display: block; place-items: normal; border: 2px solid #e2d5b5;
    background: none; font-weight: 400; text-overflow: ellipsis; cursor: text }
  @media (orientation: landscape) {
    .cg-large-code[open] { flex-direction: row }
    .cg-large-code > div { width: min(100dvh, 100vw - 250px) }
    .cg-large-code form { width: 226px }
  }`;

/** @param {string} address @param {Words} words @param {string} [hint] Says what the code is for. */
export function showLargeCode(address, words, hint) {
  const dialog = document.createElement("dialog");
  Object.assign(dialog, { className: "cg-large-code" }).setAttribute("aria-label", words.label);
  const copy = { type: "button", "data-does": "copy", "aria-live": "polite", autofocus: true };
  patch(
    dialog,
    h("style", {}, STYLE),
    h("div", { role: "group", "aria-label": words.label }),
    h(
      "form",
      { method: "dialog" },
      hint && h("p", {}, hint),
      address.length > LONGEST_IN_CLASSROOM && h("p", {}, words.long),
      h("input", { readonly: true, value: address, "aria-label": words.link }),
      h("button", copy, words.copy),
      h("a", { href: address, "data-code": address, target: "_blank", rel: "noopener" }, words.try),
      h("button", {}, words.close),
    ),
  );
  const [code, field, button] = findAll(dialog, "div, input, [data-does]");
  drawCode(code, address, words);
  button.addEventListener("click", async () => {
    const isCopied = await copyFrom(/** @type {HTMLInputElement} */ (field));
    button.textContent = isCopied ? words.copied : words.copy_it;
  });
  // Or JupyterLab would take Escape and Enter for its own commands.
  dialog.dataset.lmSuppressShortcuts = "true";
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * The link of a lesson on a site whose address a teacher has typed or pasted.
 * @param {string} site @param {string} text
 */
export function lessonLink(site, text) {
  const folder = site.trim().replace(/(\/index\.html)?\/*([?#].*)?$/, "");
  return `${/^https?:\/\//i.test(folder) ? "" : "https://"}${folder}/lesson/#${text}`;
}

/**
 * Returns Jupyter's button for a lesson's link, or the reason why it has none.
 * @param {{text?: string, site?: string, why?: string}} offer @param {Words} words
 */
export function shareButton({ text = "", site = "", why }, words) {
  if (why) return Object.assign(document.createElement("p"), { textContent: why });
  return Object.assign(document.createElement("button"), {
    className: "jp-Button jp-mod-styled jp-mod-accept",
    textContent: words.share,
    onclick: () => showLargeCode(lessonLink(site, text), words),
  });
}
