// The element `<cardgames-qr address="…">`, and the codes, links and addresses that pages ask for.
import { all, fromHome, language } from "./page.js";

/** Fetches the script that draws codes, and its words. */
export async function codeDrawer() {
  const near = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  /** @type {[typeof import("../entries/uqr.js"), Record<string, string>]} */
  const [drawer, words] = await Promise.all([
    import(near("uqr.js")),
    fetch(near(`sharing-${language}.json`)).then((response) => response.json()),
  ]);
  return { ...drawer, words };
}

/** Fills the screen with a link's code. @param {string} address */
export async function showLargeCode(address) {
  const drawer = await codeDrawer();
  drawer.showLargeCode(address, drawer.words);
}

class QrCode extends HTMLElement {
  static observedAttributes = ["address"];

  async attributeChangedCallback() {
    const { drawCode, words } = await codeDrawer();
    drawCode(this, this.getAttribute("address") ?? "", words);
  }
}
customElements.define("cardgames-qr", QrCode);

/** Draws the page's small codes, which a tap makes large. @param {HTMLElement[]} boxes */
async function drawSmallCodes(boxes) {
  const { isLocal, localAdvice, words } = await codeDrawer();
  for (const box of boxes) {
    // Markdown gives an attribute without a value its own name for one.
    const address = fromHome(box.dataset.cardgamesQr?.replace("data-cardgames-qr", "") ?? "");
    const code = document.createElement("cardgames-qr");
    const parts = { brief: "", address, role: "img", "aria-label": address };
    for (const [name, value] of Object.entries(parts)) code.setAttribute(name, value);
    const link = { href: address, title: words.enlarge, className: "site-small-code" };
    box.appendChild(Object.assign(document.createElement("a"), link)).append(code);
    box.addEventListener("click", (event) => {
      event.preventDefault();
      showLargeCode(address);
    });
  }
  if (!isLocal(location.href)) return;
  const note = { className: "site-note", textContent: localAdvice(words) };
  all("#site-content")[0].prepend(Object.assign(document.createElement("p"), note));
}

const boxes = all("[data-cardgames-qr]");
if (boxes.length) drawSmallCodes(boxes);
for (const link of all("a[data-route]")) Object.assign(link, { hash: link.dataset.route });
for (const place of all("[data-cardgames-address]")) {
  place.textContent = decodeURI(fromHome("")).replace(/^https:\/\//, "");
}
