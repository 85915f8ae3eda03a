// The page "today": a route as pictures, with the child's stars.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { showCourse } from "../course/course.js";
import { follow, pathOf } from "../links/following.js";
import { openHashPage } from "../links/hash-page.js";
import { doneSteps, keptRoutes, restartRoute } from "../links/kept.js";
import { MOST_STEPS, readRoute, routeText } from "../links/route-text.js";
import { picture, stop, tile } from "../links/tiles.js";
import { filled, keepShowing, one, page } from "../page/page.js";
import { startScanner } from "../scanner/scanner.js";

/** @import { Route } from "../links/kept.js" */

/** @param {Route} route @param {Record<string, string>} words */
function sketch(route, words) {
  const done = doneSteps(route);
  const steps = route.steps.map((step) => ({ ...step, title: step.title || page.links.lesson }));
  const next = steps.findIndex((_, index) => !done.includes(index));
  const tick = h(
    "span",
    { class: "site-done", role: "img", "aria-label": words.done },
    icon("tick"),
  );
  const tiles = steps.map((step, index) =>
    tile(step, pathOf(step, index), { isNext: index === next, mark: done.includes(index) && tick }),
  );
  const trail = h(
    "section",
    { class: "site-stage", "data-stage": "go-fish" },
    h("div", { class: "site-tiles" }, ...tiles),
  );
  if (next < 0) {
    const praise = h("p", { class: "site-all-done" }, picture("trophy"), words.all_done);
    const again = h("button", { class: "site-plain" }, icon("again"), words.again);
    return [praise, trail, h("p", {}, again)];
  }
  const label = h("strong", {}, done.length ? page.words.go_on : page.words.start);
  const goOn = h(
    "a",
    { class: "site-go-on", href: page.home + pathOf(steps[next], next) },
    stop({ art: steps[next].art }),
    h("span", {}, label, " ", h("small", {}, steps[next].title)),
    icon("next"),
  );
  return [goOn, trail];
}

/** @param {HTMLElement} box */
export function startToday(box) {
  const { stops, words } = openHashPage(box);
  const text = location.hash.slice(1) || (keptRoutes()[0]?.text ?? "");
  const { steps, unknown, isTooLong } = readRoute(text, stops);
  const route = { text: routeText(steps), steps };
  const problem = isTooLong
    ? filled(words.too_long, { most: MOST_STEPS })
    : unknown.length > 0 && filled(words.unknown, { steps: unknown.join(", ") });
  const place = one("div", box);

  function show() {
    patch(
      place,
      problem && h("p", { class: "site-note", role: "status" }, problem),
      ...(steps.length ? sketch(route, words) : [!problem && h("p", {}, words.empty)]),
      steps.some(({ lesson }) => lesson) && h("p", { class: "site-senders" }, words.senders_words),
    );
    showCourse();
  }

  place.addEventListener("click", ({ target }) => {
    follow(route); // the tab may have followed another since this page was first shown
    if (!(/** @type {Element} */ (target).closest("button"))) return;
    restartRoute(route);
    show();
  });
  if (steps.length) follow(route);
  keepShowing(show);
  const scan = one("[data-does=scan]");
  // She came to scan, or else the route is what she should see and tap.
  if (location.hash && steps.length) scan.className = "site-plain";
  else place.before(scan);
  startScanner();
}
