import { h } from "./dom.js";

/** Strokes in a box of 24 by 24. @type {Record<import("./scene.js").Icon, string>} */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  next: "M4 12h15M13 5l7 7-7 7",
  back: "M20 12H5M11 5l-7 7 7 7",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5",
  play: "M7 4.5v15L20 12z",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  close: "M6 6l12 12M18 6 6 18",
  tick: "M5 13l5 5 9-11",
  crown: "M4 18 3 7l5.5 4L12 4l3.5 7L21 7l-1 11z",
  speaker: "M3 9.5h4L12 5v14l-5-4.5H3zM15.5 9a4 4 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  settings:
    "M10 3h4l.6 2.7 1.6.9 2.6-.8 2 3.4-2 1.9v1.8l2 1.9-2 3.4-2.6-.8-1.6.9L14 21h-4l-.6-2.7-1.6-.9-2.6.8-2-3.4 2-1.9v-1.8l-2-1.9 2-3.4 2.6.8 1.6-.9zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  link: "M10 14l4-4M8.5 11 6 13.5a3.2 3.2 0 0 0 4.5 4.5l2.5-2.5M15.5 13l2.5-2.5A3.2 3.2 0 0 0 13.5 6L11 8.5",
};

/** @param {keyof typeof ICONS} name @param {string} [extraClass] */
export function icon(name, extraClass = "") {
  const attributes = {
    class: `cg-icon ${extraClass}`,
    viewBox: "0 0 24 24",
    "aria-hidden": "true",
  };
  return h("svg", attributes, h("path", { d: ICONS[name] }));
}
