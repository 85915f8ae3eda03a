// The switch to the other language keeps the section that is being read, and a link on offer.
import { all, one } from "./page.js";

// Headings have other names there, but a page has as many in both languages.
const SECTION = /^#section-(\d+)$/;

const headings = () => all("#site-content :is(h2, h3)").filter((it) => !it.closest(".cardgames"));

/** The last heading in the screen's top third or above it; at the very top, the address's. */
function sectionInView() {
  if (!scrollY) return headings().findIndex((heading) => heading.matches(":target"));
  const tops = headings().map((heading) => heading.getBoundingClientRect().top);
  const aimedAt = headings().findIndex((heading) => heading.matches(":target"));
  // Near the page's end, a section cannot be scrolled to the top.
  if (tops[aimedAt] >= 0 && tops[aimedAt] < innerHeight) return aimedAt;
  return tops.findLastIndex((top) => top < innerHeight / 3);
}

export function keepPlaceAcrossLanguages() {
  const link = /** @type {HTMLAnchorElement} */ (one(".site-language"));
  for (const use of ["click", "auxclick", "contextmenu"]) {
    link.addEventListener(use, () => {
      const section = sectionInView();
      link.search = location.search;
      link.hash = section < 0 ? "" : `section-${section}`;
    });
  }
  const [, number] = location.hash.match(SECTION) ?? [];
  const wanted = number ? headings()[Number(number)] : undefined;
  if (wanted?.id) location.replace(`#${wanted.id}`);
}
