// On the teacher's page: who has done which steps of which route, and who has a licence.
import { h } from "../../../cardgames/display/view/dom.js";
import { called, faceOf, games } from "../class/context.js";
import { readRoute } from "../links/route-text.js";
import { filled, language, listed, page } from "../page/page.js";

/** @import { Summary } from "../class/summary.js" */
/** @import { Stops } from "../links/route-text.js" */

/** @param {Summary[]} children */
export const byName = (children) =>
  [...children].sort((a, b) => called(a).localeCompare(called(b), language));

/** @param {Summary} child @param {string} route @param {string[]} titles @param {Record<string, string>} words */
function row(child, route, titles, words) {
  const marks = titles.map((title, index) => {
    const isDone = Boolean(child.routes.get(route)?.includes(index));
    const label = filled(isDone ? words.done : words.not_done, { title });
    const parts = { role: "img", "aria-label": label, title: label, "data-done": isDone };
    return h("i", parts, isDone ? "✓" : String(index + 1));
  });
  return h("li", {}, faceOf(child), h("span", {}, called(child)), h("span", {}, ...marks));
}

/**
 * @param {Summary[]} children By name.
 * @param {string[]} open The routes that are unfolded, and stand first.
 * @param {Stops} stops @param {Record<string, string>} words
 */
export function results(children, open, stops, words) {
  const begun = children.flatMap(({ routes }) => [...routes.keys()]);
  const routes = [...new Set([...open.filter((route) => begun.includes(route)), ...begun])];
  const folds = routes.map((route) => {
    const titles = readRoute(route, stops).steps.map(({ title }) => title || page.links.lesson);
    const count = children.filter((child) => child.routes.has(route)).length;
    return h(
      "details",
      { "data-key": route, open: open.includes(route) },
      h(
        "summary",
        {},
        h("strong", {}, filled(words.heard, { count, total: children.length })),
        titles.map((title, index) => `${index + 1}.\u00a0${title}`).join(" · "),
      ),
      h("ul", {}, ...children.map((child) => row(child, route, titles, words))),
    );
  });
  const ready = Object.entries(games).map(([game, title]) => {
    const names = listed(children.filter(({ licences }) => licences.has(game)).map(called));
    return names && h("p", {}, h("strong", {}, filled(words.ready, { game: title })), ` ${names}`);
  });
  return [...folds, ...ready];
}
