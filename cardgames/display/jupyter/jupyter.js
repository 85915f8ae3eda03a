/** anywidget's entry point. It draws an activity in a notebook, and sends its taps to the kernel. */

import { shareButton } from "../sharing/large-code.js";
import { mount } from "../view/view.js";

/**
 * An activity may be shown in several places, and every view gets every message from the kernel.
 * A message has an `id` only if it is meant for the view that sent the action with that `id`: an
 * error, or a reply that changed nothing.
 *
 * @typedef {import("../view/types.js").Reply & {art: Record<string, string>}} Drawn
 * @typedef {{id?: string, reply?: Drawn, error?: string}} Message
 * @typedef {object} Model
 * @property {(name: "opening") => {language: string, words: import("../view/types.js").Words, reply: Drawn, share?: Parameters<typeof shareButton>}} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: Message) => void) => void} on
 */

const KERNEL_PATIENCE_MS = 5000;
const RUN_ALL_SCROLLS_MS = 3000;

/** The settings chosen since the page was loaded, in case storage is blocked. @type {Record<string, string>} */
const chosenSettings = {};

/**
 * Reads and writes speed, speech and sound in `localStorage`. A notebook stores nothing else.
 * @type {import("../view/types.js").Host["settings"]}
 */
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

/**
 * Scrolls to this activity if it is the notebook's first and Run All has gone to the last cell.
 * JupyterLab scrolls back as later outputs arrive, so it is repeated until the child takes over.
 * @param {HTMLElement} root
 */
function revealAfterRunAll(root) {
  const timer = setInterval(() => {
    const notebook = root.closest(".jp-Notebook");
    if (notebook?.querySelector(".cardgames") !== root) return;
    const lastCell = [...notebook.querySelectorAll(".jp-Cell")].pop();
    if (lastCell?.matches(".jp-mod-active")) root.scrollIntoView({ block: "center" });
  }, 100);
  const stop = () => clearInterval(timer);
  setTimeout(stop, RUN_ALL_SCROLLS_MS);
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, stop, { once: true, capture: true });
}

/**
 * Draws one view of the activity in `el`. Returns a function that stops it.
 * @param {{model: Model, el: HTMLElement}} widget
 */
function render({ model, el }) {
  const { language, words, share, reply: opening } = model.get("opening");
  const art = { ...opening.art };
  /** @type {import("../view/types.js").Reply} */
  let newest = opening;
  /** @type {{id: string, resolve: (reply: typeof newest) => void, reject: (error: Error) => void} | undefined} */
  let awaited;
  const lookId = Math.random().toString(36);

  /** Replaces the scene with a note that the kernel is gone, and that the cell must run again. */
  function lose() {
    const board = [{ type: /** @type {const} */ ("picture"), art: "moon" }];
    newest = { revision: Infinity, frames: [{ name: "stopped", say: words.stopped, board }] };
    if (awaited) awaited.resolve(newest);
    else view.show(newest);
  }

  /** Sends an action to the kernel, without waiting. @param {string} id @param {import("../view/types.js").Action} action */
  function post(id, action) {
    // A widget that was saved with the notebook has no kernel; one that lost it cannot send.
    if (el.matches(".jupyter-widgets-disconnected")) return lose();
    try {
      model.send({ id, action });
    } catch {
      lose();
    }
  }

  /**
   * Sends an action and returns the kernel's reply. Shows a notice if that is slow to come.
   * @param {import("../view/types.js").Action} action @returns {Promise<typeof newest>}
   */
  async function send(action) {
    // Another view has already moved the game on, as when both let the same bot move.
    if (newest.revision > action.revision) return newest;
    const id = Math.random().toString(36);
    const slow = setTimeout(() => view.notice(words.no_kernel), KERNEL_PATIENCE_MS);
    try {
      return await new Promise((resolve, reject) => {
        awaited = { id, resolve, reject };
        post(id, action);
      });
    } finally {
      awaited = undefined;
      clearTimeout(slow);
      view.notice("");
    }
  }

  /** Hands a reply to the `send` that waits for it, or draws it if it is news. @param {Message} message */
  function receive({ id, reply, error }) {
    Object.assign(art, reply?.art);
    const isAnswer = awaited && id === awaited.id;
    if (!reply) return isAnswer ? awaited?.reject(new Error(error)) : undefined;
    // The reply to "look" is drawn even if its revision is known, since it brings the pictures.
    const known = id === lookId ? opening : newest;
    if (!isAnswer && reply.revision <= known.revision) return;
    // After a scene with `auto` the view asks by itself, at its own pace.
    const willAsk = !id && newest.frames.at(-1)?.auto;
    newest = reply;
    if (awaited) awaited.resolve(reply);
    else if (!willAsk) view.show(reply);
    awaited = undefined;
  }

  const root = el.appendChild(document.createElement("div"));
  // Or JupyterLab would take Enter, Space and the arrows for its own commands.
  root.dataset.lmSuppressShortcuts = "true";
  // Colab and VS Code show outputs in a frame whose height follows them, and not the screen.
  root.classList.toggle("cg-framed", window !== window.parent);
  const host = {
    language,
    send,
    art: (/** @type {string} */ name) => art[name],
    settings: notebookSettings,
  };
  const view = mount(root, host, words, opening);
  if (share) el.append(shareButton(...share));
  revealAfterRunAll(root);
  model.on("msg:custom", receive);
  // In a later view, or after a reload of the page, the game has gone on since the opening scene.
  const look = () => post(lookId, { tap: "look", revision: opening.revision, fields: {} });
  model.on("comm_live_update", look);
  look();
  return view.destroy;
}

export default { render };
