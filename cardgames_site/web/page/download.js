// Downloads a page's notebook. The build cannot know the site's address, so it is filled in here.

import { address, all, one, toast } from "./page.js";

/** @typedef {{cells: {id: string}[]}} Notebook */

// Addresses of this machine or its own network, which a notebook in the cloud cannot reach.
const PRIVATE_HOST =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$|^[^.]+$|\.(local|localhost|lan|internal|home\.arpa)$/;

export const notebookLink = /** @type {HTMLAnchorElement | undefined} */ (
  all(".site-colophon > a[download]")[0]
);

/** Offline there is only the copy without pictures. @param {string} url */
async function fetchNotebook(url) {
  const whole = await fetch(url).catch(() => undefined);
  return (whole?.ok ? whole : await fetch(`${url}.json`)).text();
}

/** Saves the notebook as a file, once `amend` has changed it. @param {(it: Notebook) => void} [amend] */
export async function downloadNotebook(amend) {
  const { href: url = "", dataset } = notebookLink ?? {};
  const { origin, pathname, hostname } = new URL(address(""));
  // The address stands in a shell command and in Markdown links.
  const path = pathname.replace(/[^\w/.%-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  try {
    const text = await fetchNotebook(url);
    const notebook = JSON.parse(text.replaceAll("SITE_ADDRESS/", origin + path));
    amend?.(notebook);
    const type = "application/x-ipynb+json";
    const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type }));
    const download = decodeURIComponent(url.slice(url.lastIndexOf("/") + 1));
    Object.assign(document.createElement("a"), { href, download }).click();
    const offer = one(".site-wheel");
    offer.hidden = !PRIVATE_HOST.test(hostname);
    offer.scrollIntoView({ block: "nearest" });
  } catch {
    toast(dataset?.failed ?? "");
  }
}

/** Makes the footer's link call `save`, instead of what it did before. @param {() => void} save */
export function onDownload(save) {
  if (!notebookLink) return;
  notebookLink.onclick = (event) => {
    event.preventDefault();
    save();
  };
}
