// A step as a picture, and as a tile like the course's.
import { h } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { address, page } from "../page/page.js";

/** @import { Step } from "./route-text.js" */
/** @import { Child } from "../../../cardgames/display/view/dom.js" */

/** @param {string} art */
export function picture(art, extraClass = "") {
  const shape = /^(back$|[^a-z])/.test(art) ? "site-card" : art.startsWith("suit-") && "site-suit";
  const classes = ["site-art", shape, extraClass].filter(Boolean).join(" ");
  return h("img", { class: classes, src: address(`art/${art}.svg`), alt: "" });
}

/** @param {Pick<Step, "art" | "badge" | "number"> & {kind?: string}} step @param {Child[]} marks */
export const stop = ({ art, badge, number, kind }, ...marks) =>
  h(
    "span",
    { class: "site-stop", "data-kind": kind },
    number ? h("span", { class: "site-number" }, String(number)) : undefined,
    picture(art),
    badge && h("span", { class: "site-badge" }, picture(badge)),
    kind === "game" && h("span", { class: "site-badge" }, icon("play")),
    ...marks,
  );

/** `showCourse` fills it in. */
const starRow = () =>
  h("span", { class: "site-stars", role: "img" }, h("i", {}), h("i", {}), h("i", {}));

/**
 * @param {Pick<Step, "art" | "title"> & Partial<Step>} step @param {string} path
 * @param {{isNext?: boolean, mark?: Child}} looks
 */
export function tile(step, path, { isNext, mark } = {}) {
  const lesson = step.kind === "lesson" ? step.name : undefined;
  return h(
    "a",
    {
      class: `site-tile${isNext ? " site-next" : ""}`,
      href: page.home + path,
      "data-lesson": lesson,
    },
    stop(step, mark),
    h("span", { class: "site-title" }, step.title),
    lesson ? starRow() : h("span", { class: "site-no-stars" }),
  );
}
