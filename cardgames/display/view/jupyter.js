/** The host in Jupyter: anywidget's entry point, which talks to the kernel. */

import { mount } from "./view.js";

/**
 * @typedef {import("./types.js").Reply & {art: Record<string, string>}} Drawn
 * @typedef {{id: string, reply: Drawn, error?: string}} Message
 * @typedef {object} Model
 * @property {(name: "opening") => {language: string, words: import("./types.js").Words, reply: Drawn}} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: Message) => void) => void} on
 * @property {(event: string, listener: (message: Message) => void) => void} off
 */

const KERNEL_PATIENCE_MS = 5000;

/** Kept for this page only where the browser blocks storage. @type {Record<string, string>} */
const chosenSettings = {};

/** @type {import("./types.js").Host["settings"]} */
const notebookSettings = {
  get(name) {
    try {
      return chosenSettings[name] ?? localStorage.getItem(`cardgames-notebook:${name}`);
    } catch {
      return undefined;
    }
  },
  set(name, value) {
    chosenSettings[name] = value;
    try {
      localStorage.setItem(`cardgames-notebook:${name}`, value);
    } catch {}
  },
};

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const { language, words, reply } = model.get("opening");
  const art = { ...reply.art };
  /** @type {Map<string, (message: Message) => void>} */
  const awaited = new Map();

  /** @param {import("./types.js").Action} action @returns {Promise<Drawn>} */
  function ask(action) {
    const id = Math.random().toString(36);
    return new Promise((resolve, reject) => {
      awaited.set(id, (message) => {
        awaited.delete(id);
        if (message.error) return reject(new Error(message.error));
        Object.assign(art, message.reply.art);
        resolve(message.reply);
      });
      model.send({ id, action, has: Object.keys(art) });
    });
  }

  /** @param {import("./types.js").Action} action */
  function send(action) {
    const slow = setTimeout(() => view.notice(words.no_kernel), KERNEL_PATIENCE_MS);
    return ask(action).finally(() => {
      clearTimeout(slow);
      view.notice("");
    });
  }

  /** @param {Message} message */
  const receive = (message) => awaited.get(message.id)?.(message);
  model.on("msg:custom", receive);

  const root = el.appendChild(document.createElement("div"));
  // Or JupyterLab would take Enter, Space and the arrows for its own commands.
  root.dataset.lmSuppressShortcuts = "true";
  const host = {
    language,
    send,
    art: (/** @type {string} */ name) => art[name],
    settings: notebookSettings,
  };
  // After a reload of the page, the kernel's game has gone on since the opening scene.
  ask({ tap: "look", revision: reply.revision, fields: {} }).then((now) => {
    if (now.revision !== reply.revision) view.show(now);
  }, console.error);
  const view = mount(root, host, words, reply);
  return () => {
    model.off("msg:custom", receive);
    view.destroy();
  };
}

export default { render };
