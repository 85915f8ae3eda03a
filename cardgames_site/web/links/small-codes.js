// The codes on a page that may be printed. They are drawn before the page shows.
import { showLargeCode } from "../../../cardgames/display/sharing/large-code.js";
import { drawCode, isLocal, localAdvice } from "../../../cardgames/display/sharing/qr-code.js";
import { all, dataIn, fromHome, one } from "../page/page.js";
import { withCheck } from "./route-check.js";

const words = dataIn(one("#site-code-words"));
for (const box of all("[data-cardgames-qr]")) {
  const path = box.dataset.cardgamesQr ?? "";
  const address = fromHome(path.replace(/^today\/#(.+)/, (_, it) => `today/#${withCheck(it)}`));
  const code = document.createElement("cardgames-qr");
  const parts = { brief: "", address, role: "img", "aria-label": address };
  for (const [name, value] of Object.entries(parts)) code.setAttribute(name, value);
  drawCode(code, address, words);
  const link = { href: address, title: words.enlarge, className: "site-small-code" };
  box.appendChild(Object.assign(document.createElement("a"), link)).append(code);
  box.addEventListener("click", (event) => {
    event.preventDefault();
    showLargeCode(address, words);
  });
}
if (isLocal(location.href)) {
  const note = { className: "site-note", textContent: localAdvice(words) };
  one("#site-content").prepend(Object.assign(document.createElement("p"), note));
}
