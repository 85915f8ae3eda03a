// On a phone held sideways, a lesson or table needs the whole height, so the header scrolls away.
// On a small upright phone, it scrolls just far enough to show all that a task offers.
import { all } from "./page.js";

const short = matchMedia("(max-height: 480px) and (orientation: landscape)");

/** The height of the part that is on screen; negative if none is. @param {HTMLElement} box */
function heightShown(box) {
  const { top, bottom } = box.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

export function fillShortScreen() {
  const boxes = all("[data-fills] .site-activity");
  /** @type {HTMLElement | undefined} */
  let inUse = location.hash ? undefined : boxes[0];
  for (const box of boxes) {
    box.addEventListener("pointerdown", () => {
      inUse = box;
    });
  }
  if (short.matches && !scrollY) inUse?.scrollIntoView();
  else if (inUse && !scrollY && inUse.getBoundingClientRect().top < innerHeight / 2) {
    all("[data-scene=task] [data-tap]", inUse).at(-1)?.scrollIntoView({ block: "nearest" });
  }
  short.addEventListener("change", () => {
    const isTyping = document.activeElement instanceof HTMLInputElement;
    // A reader who has scrolled far past it is not pulled back.
    const isNear = inUse && heightShown(inUse) > -innerHeight;
    if (short.matches && isNear && !isTyping) inUse?.scrollIntoView();
  });
}
