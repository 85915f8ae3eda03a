// The element `<cardgames-qr address="…">`, and the codes, links and addresses that pages ask for.
import { all, fromHome, language } from "./page.js";

/** @type {Promise<[typeof import("../entries/uqr.js"), Record<string, string>]> | undefined} */
let loading;

/** Fetches the script that draws codes, and its words. */
export async function codeDrawer() {
  const near = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const fetchWords = () => fetch(near(`sharing-${language}.json`)).then((it) => it.json());
  loading ??= Promise.all([import(near("uqr.js")), fetchWords()]);
  const [drawer, words] = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  return { ...drawer, words };
}

/** Fills the screen with a link's code. @param {string} address @param {string} [hint] */
export async function showLargeCode(address, hint) {
  const drawer = await codeDrawer();
  drawer.showLargeCode(address, drawer.words, hint);
}

class QrCode extends HTMLElement {
  static observedAttributes = ["address"];

  async attributeChangedCallback() {
    const { drawCode, words } = await codeDrawer();
    drawCode(this, this.getAttribute("address") ?? "", words);
  }
}
customElements.define("cardgames-qr", QrCode);

for (const link of all("a[data-route]")) Object.assign(link, { hash: link.dataset.route });
for (const place of all("[data-cardgames-address]")) {
  place.textContent = decodeURI(fromHome("")).replace(/^https:\/\//, "");
}
