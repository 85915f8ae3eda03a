// On a step of a route, the route stands where the course's neighbours would.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { all, filled, one, page } from "../page/page.js";
import { isDoneByLeaving, noteStep, place, wayOn } from "./following.js";
import { picture } from "./tiles.js";

export function showRouteBar() {
  if (!place) return;
  const { route, index, step } = place;
  const where = filled(page.links.step, { number: index + 1, total: route.steps.length });
  const next = wayOn(route, index);
  const pictures = route.steps.map(({ art }, at) => picture(art, at === index ? "site-here" : ""));
  const bar = document.createElement("nav");
  Object.assign(bar, { className: "site-route-bar" }).setAttribute("aria-label", where);
  bar.dataset.kind = step.kind;
  const onward = h("a", { href: page.home + next.page, rel: "next" }, next.label, icon("next"));
  patch(
    bar,
    h("a", { href: `${page.home}today/#${route.text}`, "aria-label": where }, ...pictures),
    onward,
  );
  one("[rel=next]", bar).addEventListener("click", () => noteStep(isDoneByLeaving()));

  const [activity] = step.kind === "page" ? [] : all(".site-activity");
  if (activity) activity.after(bar);
  else one("#site-content").append(bar);
  for (const neighbours of all(".site-neighbours")) neighbours.remove();
  for (const eyebrow of all(".site-eyebrow")) eyebrow.textContent = where;
}
