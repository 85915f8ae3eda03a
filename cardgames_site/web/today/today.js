// The page "today": a route as pictures, with the child's stars. It also takes the board's code.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { choose, playing } from "../children/children.js";
import { tab } from "../children/device.js";
import { GUEST } from "../children/owners.js";
import { readCode, takeCode } from "../class/carrying.js";
import { Refusal } from "../class/refusal.js";
import { showCourse } from "../course/course.js";
import { follow, pathOf } from "../links/following.js";
import { openHashPage } from "../links/hash-page.js";
import { doneSteps, keepRoute, keptRoutes, restartRoute } from "../links/kept.js";
import { MOST_STEPS, readRoute, routeText } from "../links/route-text.js";
import { picture, stop, tile } from "../links/tiles.js";
import { filled, keepShowing, one, page } from "../page/page.js";
import { startScanner } from "../scanner/scanner.js";
import { showHandIn } from "./hand-in.js";

/** @import { Route } from "../links/kept.js" */

/** @param {Route} route @param {number} next @param {Record<string, string>} words */
function sketch(route, next, words) {
  const done = doneSteps(route);
  const steps = route.steps.map((step) => ({ ...step, title: step.title || page.links.lesson }));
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

/** Takes in the board's code and opens its route, or returns why not. @param {string} text */
function takeBoardCode(text) {
  // It must not stay in the history, or follow the address when that is shared.
  history.replaceState(null, "", location.pathname);
  try {
    const code = readCode(text);
    if (code.kind !== "board") return void location.replace(`${page.home}adults/progress/#${text}`);
    tab.write("board", JSON.stringify(takeCode(code)));
    choose([]);
    location.replace(`?start#${code.route}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { full: "full", newer: "newer" }[error.message] ?? "damaged";
  }
}

/** @param {HTMLElement} box */
export function startToday(box) {
  const { stops, words } = openHashPage(box);
  const [given, wish] = [location.hash.slice(1), location.search];
  const isCode = /^class\d/.test(given);
  const trouble = isCode ? takeBoardCode(given) : undefined;
  if (isCode && !trouble) return;
  const text = isCode ? "" : given || (keptRoutes()[0]?.text ?? "");
  const { steps, unknown, refusal = trouble } = readRoute(text, stops);
  const route = { text: routeText(steps), steps };
  const problem = refusal
    ? filled(words[refusal], { most: MOST_STEPS })
    : unknown.length > 0 && filled(words.unknown, { steps: unknown.join(", ") });
  const [trail, handIn] = [one(".site-steps", box), one("[data-does=hand-in]", box)];
  const nextStep = () => steps.findIndex((_, index) => !doneSteps(route).includes(index));
  const mayHandIn = playing !== null && playing !== GUEST;

  function show() {
    patch(
      trail,
      problem && h("p", { class: "site-note", role: "status" }, problem),
      ...(steps.length ? sketch(route, nextStep(), words) : [!problem && h("p", {}, words.empty)]),
      steps.some(({ lesson }) => lesson) && h("p", { class: "site-senders" }, words.senders_words),
    );
    showCourse();
  }

  function openHandIn() {
    handIn.hidden = true;
    showHandIn(one(".site-hand-in", box), words);
    scrollTo(0, 0);
  }

  trail.addEventListener("click", ({ target }) => {
    follow(route); // the tab may have followed another since this page was first shown
    if (!(/** @type {Element} */ (target).closest("button"))) return;
    restartRoute(route);
    show();
  });
  if (steps.length) follow(route);
  const first = nextStep();
  if (wish === "?start" && playing !== null && first >= 0 && !problem) {
    keepRoute(route, []);
    return location.replace(page.home + pathOf(steps[first], first));
  }
  keepShowing(show);
  handIn.hidden = !mayHandIn || !steps.length;
  handIn.addEventListener("click", openHandIn);
  if (mayHandIn && (wish === "?hand-in" || (given && steps.length && first < 0))) openHandIn();

  const scan = one("[data-does=scan]");
  if ((given && steps.length) || wish === "?hand-in") scan.className = "site-plain";
  else trail.before(scan);
  startScanner();
  if (wish !== "?scan") return;
  history.replaceState(null, "", location.pathname);
  scan.click();
}
