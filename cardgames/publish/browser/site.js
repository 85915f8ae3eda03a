// The controls around the content, on every page.
import { showProgress } from "./course.js";
import { keepForOffline } from "./offline.js";
import { all, one, page } from "./page.js";
import { startSearch } from "./search.js";
import { clear, settings } from "./storage.js";

/** @param {string} selector @param {(button: HTMLElement) => void} action */
function onTap(selector, action) {
  for (const button of all(selector)) button.addEventListener("click", () => action(button));
}

/** @param {string} text */
export function toast(text) {
  const shown = document.createTextNode(text);
  one(".site-toast").replaceChildren(shown);
  setTimeout(() => shown.remove(), 8000);
}

const isDark = () => document.body.dataset.mdColorScheme === "slate";

onTap("[data-opens]", (button) => {
  /** @type {HTMLDialogElement} */ (one(`#${button.dataset.opens}`)).showModal();
});
onTap("[data-opens=site-search]", startSearch);
onTap(".site-print", () => print());
onTap(".site-clear-yes", () => {
  clear();
  showProgress();
  one(".site-cleared").textContent = page.words.cleared;
});
onTap(".site-dark", (button) => {
  settings.set("dark", !isDark());
  document.body.dataset.mdColorScheme = isDark() ? "default" : "slate";
  button.setAttribute("aria-pressed", String(isDark()));
});
one(".site-dark").setAttribute("aria-pressed", String(isDark()));

for (const dialog of /** @type {HTMLDialogElement[]} */ (all(".site-dialog"))) {
  dialog.addEventListener("click", ({ target }) => {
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

showProgress();
for (const change of ["stars", "storage", "pageshow"]) addEventListener(change, showProgress);
keepForOffline();
