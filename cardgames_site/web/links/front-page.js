// On the front page: the route that the child is on, and her lessons from links.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { showCourse } from "../course/course.js";
import { all, filled, keepShowing, one, page } from "../page/page.js";
import { pathOf } from "./following.js";
import { doneSteps, forgetLesson, forgetRoutes, keptLessons, keptRoutes } from "./kept.js";
import { lessonStep } from "./route-text.js";
import { tile } from "./tiles.js";

/** Lists the tiles, each with what takes it away. */
function offers() {
  const routes = keptRoutes()
    .slice(0, 1)
    .filter((route) => doneSteps(route).length < route.steps.length)
    .map(({ text }) => ({
      step: { art: "rocket", title: page.links.today },
      path: `today/#${text}`,
      forget: forgetRoutes,
    }));
  const lessons = keptLessons().map(({ text, title }) => {
    const step = lessonStep(text, String(title || page.links.lesson));
    return { step, path: pathOf(step), forget: () => forgetLesson(text) };
  });
  return [...routes, ...lessons];
}

/** @param {string} title @param {() => void} remove */
function askToRemove(title, remove) {
  const question = filled(page.links.remove_question, { title });
  const dialog = Object.assign(document.createElement("dialog"), { className: "site-dialog" });
  dialog.setAttribute("aria-label", question);
  patch(
    dialog,
    h(
      "form",
      { class: "site-sheet", method: "dialog" },
      h("p", {}, question),
      h("button", { class: "site-button" }, page.links.remove_no),
      h("button", { class: "site-button site-danger" }, page.links.remove_yes),
    ),
  );
  one(".site-danger", dialog).addEventListener("click", remove);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

export function showLinksOnFrontPage() {
  const [first] = all(".site-welcome, .site-course");
  if (!first) return;
  const section = document.createElement("section");
  Object.assign(section, { className: "site-stage site-linked" }).dataset.stage = "own";
  let shown = offers();

  function show() {
    shown = offers();
    if (!shown.length) return section.remove();
    const tiles = shown.map(({ step, path }, index) => {
      const label = filled(page.links.remove, { title: step.title });
      const remove = { class: "site-round", "data-removes": index, "aria-label": label };
      return h("div", {}, tile(step, path), h("button", remove, icon("close")));
    });
    patch(section, h("h3", {}, page.links.for_you), h("div", { class: "site-tiles" }, ...tiles));
    if (!section.isConnected) first.before(section);
  }

  section.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!button) return;
    const { step, forget } = shown[Number(button.dataset.removes)];
    askToRemove(step.title, () => {
      forget();
      show();
      showCourse();
    });
  });
  keepShowing(show);
}
