// The link to the other language keeps the section that is being read, the address's query,
// a route's step, and the route or lesson that a page has after its "#".

import { visit } from "../children/visit.js";
import { withStep } from "../links/following.js";
import { all, one } from "../page/page.js";

// Headings have other names there, but a page has as many in both languages.
const SECTION = /^#section-(\d+)$/;

const headings = () => all("#site-content :is(h2, h3)").filter((it) => !it.closest(".cardgames"));

/** The section whose heading is the first in the screen's top third, or else the last above it. */
function sectionInView() {
  const tops = headings().map((heading) => heading.getBoundingClientRect().top);
  const aimedAt = headings().findIndex((heading) => heading.matches(":target"));
  // The address knows better at the page's two ends, where a heading cannot be scrolled to the top.
  if (!scrollY || (tops[aimedAt] >= 0 && tops[aimedAt] < innerHeight)) return aimedAt;
  const first = tops.findIndex((top) => top >= 0 && top < innerHeight / 3);
  return first >= 0 ? first : tops.findLastIndex((top) => top < 0);
}

export function keepPlaceAcrossLanguages() {
  const link = /** @type {HTMLAnchorElement} */ (one(".site-language"));
  for (const use of ["click", "auxclick", "contextmenu"]) {
    link.addEventListener(use, () => {
      const section = sectionInView();
      visit.translate();
      link.search = withStep(location.search);
      if (all("[data-reads-hash]").length) link.hash = location.hash;
      else link.hash = section < 0 ? "" : `section-${section}`;
    });
  }
  const [, number] = location.hash.match(SECTION) ?? [];
  const wanted = number ? headings()[Number(number)] : undefined;
  if (wanted?.id) location.replace(`#${wanted.id}`);
}
