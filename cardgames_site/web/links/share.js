// The buttons under a lesson that was made in a live cell.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { fromHome, one, page } from "../page/page.js";
import { codeDrawer } from "../page/qr.js";
import { ADD, lessonText } from "./route-text.js";

/** @typedef {{text: string, title: string, site: string, why?: string}} Offer See `share_offer`. */

/** @param {HTMLElement} root @param {{share?: Offer, revision: number}} first */
export function offerToShare(root, { share }) {
  if (!share) return;
  const row = Object.assign(document.createElement("p"), { className: "site-share" });
  root.after(row);
  if (share.why) return row.append(share.why);
  const maker = `${page.home}adults/today/#${ADD}${lessonText(share.text, share.title)}`;
  patch(
    row,
    h("button", { class: "site-plain", "data-does": "share" }, icon("link"), page.share.share),
    h("a", { class: "site-plain", href: maker }, page.share.add, icon("next")),
  );
  one("button", row).addEventListener("click", async () => {
    const { lessonLink, showLargeCode, words } = await codeDrawer();
    showLargeCode(lessonLink(share.site || fromHome(""), share.text), words);
  });
}
