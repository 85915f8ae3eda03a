// Mounts the view on each activity of the page, and gives paragraphs their voice.
import { liveSource } from "./live.js";
import { address, all, language, one, page } from "./page.js";
import { recordedSource } from "./recorded.js";
import { speak } from "./speech.js";
import { keepStars, settings } from "./storage.js";
import { mount } from "./view.js";

/**
 * @import { Action, Reply, View } from "./types.js"
 *
 * @typedef {object} Source Where replies come from: a recording, or Python.
 * @property {Reply} first
 * @property {(action: Action) => Promise<Reply>} send
 * @property {() => boolean} isLoading
 * @property {(view: View) => void} start
 */

let liveCount = 0;
for (const [number, box] of all(".site-activity").entries()) {
  const data = JSON.parse(one("script", box).textContent ?? "");
  const root = box.appendChild(document.createElement("div"));
  const source = data.recording
    ? recordedSource(data)
    : liveSource(data, { root, order: liveCount++, isFirstOnPage: number === 0 });
  const host = {
    language,
    settings,
    isLoading: source.isLoading,
    /** @param {string} name */
    art: (name) => address(`art/${name}.svg`),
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
  source.start(mount(root, host, page.view, source.first));
}

for (const button of all(".site-speak")) {
  button.addEventListener("click", async () => {
    const status = one(".site-toast");
    status.textContent = "";
    if (await speak(button.dataset.speech ?? "", language)) return;
    status.textContent = page.view.no_voice;
    setTimeout(() => status.replaceChildren(), 8000);
  });
}
