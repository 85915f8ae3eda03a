// Offers the other language, once, to a browser that prefers it.
import { device } from "../children/device.js";
import { address, one, onTap } from "../page/page.js";

const OFFERED = "device/language-offered";

export function offerOtherLanguage() {
  const offer = one(".site-offer");
  const wanted = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[on]$/, "nb"));
  const isWanted = wanted.find((each) => each === "nb" || each === "sv") === offer.lang;
  // Only on arrival, since a reader who came by the flag has chosen, and storage may be blocked.
  const visit = performance.getEntriesByType("navigation")[0]?.toJSON();
  const isArrival = visit?.type === "navigate" && !document.referrer.startsWith(address(""));
  if (!isWanted || !isArrival || device.read(OFFERED)) return;
  device.write(OFFERED, "true");
  offer.hidden = false;
  onTap(".site-offer .site-button", () => one(".site-language").click());
  onTap(".site-offer button", () => offer.remove());
}
