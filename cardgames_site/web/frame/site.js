// The controls around the content, on every page.

import { isScorePad } from "../children/children.js";
import { offerOtherPads } from "../children/pads.js";
import { showCourse } from "../course/course.js";
import { showLinksOnFrontPage } from "../links/front-page.js";
import { showRouteBar } from "../links/route-bar.js";
import { keepForOffline } from "../offline/offline.js";
import { downloadNotebook, onDownload } from "../page/download.js";
import { all, keepShowing, one, onTap } from "../page/page.js";
import { keepPlaceAcrossLanguages } from "./language-link.js";
import { offerOtherLanguage } from "./language-offer.js";
import "../page/qr.js";
import { settings } from "../children/storage.js";
import { startWho } from "../children/who.js";
import { startSearch } from "../search/search.js";

const isDark = () => document.body.dataset.mdColorScheme === "slate";

onTap("[data-opens]", (button) => {
  /** @type {HTMLDialogElement} */ (one(`#${button.dataset.opens}`)).showModal();
});
onTap("[data-opens=site-search]", startSearch);
onDownload(downloadNotebook);
onTap(".site-print", () => print());
onTap(".site-dark", (button) => {
  settings.set("dark", !isDark());
  document.body.dataset.mdColorScheme = isDark() ? "default" : "slate";
  button.setAttribute("aria-pressed", String(isDark()));
});
one(".site-dark").setAttribute("aria-pressed", String(isDark()));

for (const dialog of /** @type {HTMLDialogElement[]} */ (all(".site-dialog"))) {
  dialog.addEventListener("click", ({ target }) => {
    if (dialog.matches(".site-must-answer")) return;
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });
}

// A table that scrolls by itself must be within the keyboard's reach.
for (const box of all(".site-table")) {
  new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }).observe(box);
}

startWho();
showRouteBar();
showLinksOnFrontPage();
keepShowing(showCourse);
if (isScorePad) offerOtherPads();
keepPlaceAcrossLanguages();
offerOtherLanguage();
keepForOffline();
