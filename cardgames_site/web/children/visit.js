// What holds for one visit to a page: through a reload, Back and a change of language.
import { parsed } from "../page/json.js";
import { pageName } from "../page/page.js";
import { tab } from "./device.js";

const VISIT = `visit/${pageName}`;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (arrival?.type === "navigate" && tab.read("translating") !== pageName) tab.write(VISIT, null);
tab.write("translating", null);

export const visit = {
  /** @param {string} name */
  get: (name) => parsed(tab.read(VISIT))?.[name],
  /** Undefined removes it. @param {string} name @param {unknown} value */
  set: (name, value) =>
    tab.write(VISIT, JSON.stringify({ ...parsed(tab.read(VISIT)), [name]: value })),
  /** Lets the visit go on in the page's other language. */
  translate: () => tab.write("translating", pageName),
};
