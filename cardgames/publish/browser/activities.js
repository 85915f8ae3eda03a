// Starts a page that has activities: mounts the view on each, and gives paragraphs their voice.
import { speak } from "../../display/view/speech.js";
import { mount } from "../../display/view/view.js";
import { liveSource } from "./live.js";
import { address, all, language, one, page } from "./page.js";
import { player } from "./player.js";
import { toast } from "./site.js";
import { keepStars, settings } from "./storage.js";

/**
 * @import { Action, Reply, View } from "./types.js"
 *
 * @typedef {object} Source Where replies come from: a recording, or Python.
 * @property {Reply} first
 * @property {(action: Action) => Reply | Promise<Reply>} send
 * @property {() => boolean} [isLoading]
 * @property {(view: View) => void} [start]
 */

let liveCount = 0;
for (const [number, box] of all(".site-activity").entries()) {
  const data = JSON.parse(one("script", box).textContent ?? "");
  const root = box.appendChild(document.createElement("div"));
  /** @type {Source} */
  const source = data.recording
    ? { first: data.first, send: player(data.recording, data.first) }
    : liveSource(data, { root, order: liveCount++, isFirstOnPage: number === 0 });
  const host = {
    language,
    settings,
    isLoading: source.isLoading,
    /** @param {string} name */
    art: (name) => data.art?.[name] ?? address(`art/${name}.svg`),
    /** @param {string} path */
    link: (path) => new URL(page.home + path, location.href).href,
    /** @param {Action} action */
    async send(action) {
      const reply = await source.send(action);
      const stars = reply.frames.at(-1)?.stars;
      if (stars) keepStars(data.name, stars);
      return reply;
    },
  };
  const view = mount(root, host, page.view, source.first);
  source.start?.(view);
}

for (const button of all(".site-speak")) {
  button.addEventListener("click", async () => {
    if (!(await speak(button.dataset.speech ?? "", language))) toast(page.view.no_voice);
  });
}
