// The browser's storage, which may be blocked or full. docs/saved-data.md lists what is in it.
import { address } from "../page/page.js";

// Two copies of the site on one host keep apart.
const PREFIX = `cardgames:${new URL(address("")).pathname}:`;

/** @param {"localStorage" | "sessionStorage"} kind */
function area(kind) {
  return {
    /** @param {string} name */
    read(name) {
      try {
        return window[kind].getItem(PREFIX + name);
      } catch {
        return null;
      }
    },
    /** Returns false on failure. Null removes the entry. @param {string} name @param {string | null} text */
    write(name, text) {
      try {
        if (text === null) window[kind].removeItem(PREFIX + name);
        else window[kind].setItem(PREFIX + name, text);
        return true;
      } catch {
        return false;
      }
    },
    names() {
      try {
        const keys = Object.keys(window[kind]).filter((key) => key.startsWith(PREFIX));
        return keys.map((key) => key.slice(PREFIX.length));
      } catch {
        return [];
      }
    },
  };
}

export const device = area("localStorage");
export const tab = area("sessionStorage");

/** Asks the browser not to delete the site's data. Once a tab, since Firefox asks the user. */
export function askToPersist() {
  if (tab.read("asked-to-persist")) return;
  tab.write("asked-to-persist", "true");
  navigator.storage?.persist?.().catch(() => {});
}
