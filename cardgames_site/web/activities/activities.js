// Starts a page that has activities: mounts the view on each, and gives paragraphs their voice.
import { speak } from "../../../cardgames/display/view/speech.js";
import { mount } from "../../../cardgames/display/view/view.js";
import { mayPlay } from "../children/children.js";
import { keepEarned, noteAnswer } from "../children/progress.js";
import { settings } from "../children/storage.js";
import { leadOn } from "../links/following.js";
import { offerToShare } from "../links/share.js";
import { isTooOld, sayTooOld } from "../page/browser-support.js";
import { fillShortScreen } from "../page/landscape.js";
import { address, all, dataIn, fromHome, language, one, page, toast } from "../page/page.js";
import { liveSource } from "./in-python.js";
import { recordedSource } from "./recorded.js";

/**
 * @import { Action, Reply, View } from "../../../cardgames/display/view/types.js"
 *
 * @typedef {object} Source Where replies come from: a recording, or Python.
 * @property {Reply} first
 * @property {(action: Action) => Reply | Promise<Reply>} send
 * @property {string} [lesson] The lesson that its answers count for.
 * @property {() => boolean} [isLoading]
 * @property {(view: View) => void} [start]
 */

const HEAD_START_MS = 800;

/** @type {Record<string, number>} */
const counts = {};

/** Numbers the page's activities of one kind, from 0. @param {string} kind */
function orderAmong(kind) {
  counts[kind] = (counts[kind] ?? -1) + 1;
  return counts[kind];
}

/**
 * Shows an activity in `root`, and stores what the child earns in it.
 * @param {HTMLElement} root @param {Source} source
 * @param {{name: string, art?: Record<string, string>, language?: string}} data
 * @param {(reply: Reply, isAnswer: boolean) => Reply} [lead] Changes where its last screen leads.
 */
export function show(root, source, data, lead = (reply) => reply) {
  let isWarning = false;

  /** @param {Reply} reply */
  function keepProgress({ frames }) {
    const scene = frames[frames.length - 1];
    const isLost = !keepEarned(scene, data.name);
    if (isLost !== isWarning) view.notice(isLost ? page.words.not_stored : "");
    isWarning = isLost;
    noteAnswer(frames, source.lesson, data.name === "practice");
  }

  const host = {
    language: data.language ?? language,
    settings,
    isLoading: source.isLoading,
    /** @param {string} name */
    art: (name) => data.art?.[name] ?? address(`art/${name}.svg`),
    link: fromHome,
    /** @param {Action} action */
    async send(action) {
      const reply = await source.send(action);
      if (!reply.dropped) keepProgress(reply);
      return lead(reply, true);
    },
  };
  const view = mount(root, host, page.view, lead(source.first, false));
  source.start?.({ ...view, show: (reply) => view.show(lead(reply, false)) });
  offerToShare(root, source.first);
  return view;
}

/** @param {HTMLElement} box @param {boolean} isFirstOnPage */
function start(box, isFirstOnPage) {
  const data = dataIn(box);
  const root = one(".cardgames", box);
  if (isTooOld && !data.recording) {
    root.remove();
    return sayTooOld(box);
  }
  const source = data.recording
    ? recordedSource(data, orderAmong(`recorded ${data.name}`))
    : liveSource(data, { root, order: orderAmong("live"), isFirstOnPage });
  show(root, source, data, isFirstOnPage ? leadOn : undefined);
}

/** The first activity gets a head start: the rest are drawn a moment later, or at a scroll. */
async function startAll() {
  const [first, ...rest] = all(".site-activity:not([hidden], [data-reads-hash])");
  if (!first) return;
  const headStart = new Promise((over) => {
    setTimeout(over, HEAD_START_MS);
    addEventListener("scroll", over, { once: true });
  });
  first.insertAdjacentHTML("beforeend", '<div class="cardgames"></div>');
  start(first, true);
  for (const box of rest) {
    box.insertAdjacentHTML("beforeend", '<div class="cardgames" data-scene="waiting"></div>');
  }
  if (!location.hash) await headStart;
  for (const box of rest) start(box, false);
}

// Otherwise the page is asking who is playing, and will load again.
if (mayPlay) startAll();
fillShortScreen();

for (const button of all(".site-speak")) {
  button.addEventListener("click", async () => {
    if (!(await speak(button.dataset.speech ?? "", language))) toast(page.view.no_voice);
  });
}
