// Runs an activity in the Python worker, and stores it on the device after every move.

import { children, hasProfile, isLicence, players, profile } from "../children/children.js";
import { progress } from "../children/progress.js";
import { plainQuery } from "../links/arriving.js";
import { language, page } from "../page/page.js";
import { Python, WorkerDied } from "../python/python.js";
import { Place } from "./place.js";
import { fetchLastPictures, notePictures } from "./preload-pictures.js";

/** @import { Source } from "./activities.js" */
/** @import { Action, Reply, View } from "../../../cardgames/display/view/types.js" */

// In these scenes a link is on offer, and has not been taken up yet.
const OFFERS = ["setup", "link"];

/** Tells a table what the child has done, and who may share the screen. */
function visitor() {
  const names = children()
    .filter(hasProfile)
    .map(profile)
    .map(({ picture, name }) => [picture, name || page.words.pictures[picture]]);
  const playing = players.filter(hasProfile).map((child) => profile(child).picture);
  return { progress: progress(), children: Object.fromEntries(names), playing };
}

/** Resolves when the child touches `root` or has most of it on screen. @param {HTMLElement} root */
function reached(root) {
  return new Promise((resolve) => {
    for (const touch of ["pointerdown", "focusin", "click"]) root.addEventListener(touch, resolve);
    const threshold = Array.from({ length: 21 }, (_, step) => step / 20);
    /** @param {IntersectionObserverEntry} seen */
    const fills = (seen) =>
      seen.intersectionRatio > 0.9 || seen.intersectionRect.height > innerHeight / 2;
    const observer = new IntersectionObserver((all) => all.some(fills) && resolve(0), {
      threshold,
    });
    observer.observe(root);
  });
}

/**
 * @param {{name: string, source: object, first: Reply | null, waiting: Reply}} data
 * @param {{root: HTMLElement, order: number, isFirstOnPage: boolean}} where
 * @returns {Source}
 */
export function liveSource({ name: pageName, source, first, waiting }, where) {
  const name = `activity/${pageName}${where.order ? `/${where.order + 1}` : ""}`;
  const place = new Place(name);
  let query = where.order ? "" : plainQuery(location.search);
  let hasWarned = false;
  let hasNotice = false;
  let isLoading = true;
  /** The tap that the view will send by itself. @type {string | undefined} */
  let auto;
  let revision = 0;
  /** The worker that has the activity. @type {Python | undefined} */
  let python;
  /** @type {View} */
  let view;
  /** Requests go one at a time. @type {Promise<unknown>} */
  let queue = where.isFirstOnPage ? Promise.resolve() : reached(where.root);
  const shown = first && place.text === null && !query ? first : waiting;

  /** @template T @param {() => Promise<T>} work */
  function enqueue(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  /** Shows a notice until the child's next tap. @param {string} text */
  function tell(text) {
    view.notice(text);
    hasNotice = Boolean(text);
  }

  /** @param {Reply} reply */
  function keep(reply) {
    revision = reply.revision;
    const scene = reply.frames[reply.frames.length - 1];
    auto = scene.auto;
    if (reply.store !== undefined) store(reply.store, reply);
    if (!OFFERS.includes(scene.name)) query = "";
    // A reload must go on with this game, not deal the link's again.
    if (!where.order && location.search && !query && place.isStored) {
      history.replaceState(history.state, "", location.pathname + location.hash);
    }
  }

  /** @param {string} text @param {Reply} reply */
  function store(text, reply) {
    const scene = reply.frames[reply.frames.length - 1];
    place.keep(text, Boolean(scene.stars) || (isLicence && scene.name === "finished"));
    if (!place.isStored && !hasWarned) tell(page.words.not_stored);
    hasWarned = !place.isStored;
    if (!hasWarned) notePictures(name, reply);
  }

  /** Creates the activity in the worker, from its newest state. */
  async function open() {
    const worker = Python.current();
    /** @type {Reply} */
    let reply;
    try {
      await worker.started((fraction) => view.notice(page.words.loading, fraction));
      do {
        place.catchUp();
        const request = { name, source, language, stored: place.text, query, revision };
        reply = await worker.ask({ ...request, visitor: visitor() });
      } while (place.isBehind);
    } finally {
      tell("");
    }
    python = worker;
    if (reply.set_aside) {
      place.setAside();
      tell(page.words.set_aside);
    }
    // An untouched first scene is not worth keeping: the page already has it.
    if (query || !first || place.text !== null) keep(reply);
    return reply;
  }

  async function catchUp() {
    revision += 1;
    const reply = await open();
    if (!reply.set_aside && place.text !== null) tell(page.words.other_tab);
    return { ...reply, dropped: true };
  }

  /** @param {Action} action @returns {Promise<Reply>} */
  async function act(action) {
    if (place.isBehind) return catchUp();
    if (hasNotice && action.tap !== auto) tell("");
    // The tap was made on the position that a new worker takes up, so it is not stale.
    if (!python || python.isDead) action.revision = (await open()).revision;
    const reply = await /** @type {Python} */ (python).ask({ name, action });
    if (place.isBehind) return catchUp();
    keep(reply);
    return reply;
  }

  /** Tries once more if the worker dies. @template T @param {() => Promise<T>} work */
  const withRetry = (work) =>
    work().catch((error) => (error instanceof WorkerDied ? work() : Promise.reject(error)));

  /** The page's first scene stays, and a tap on it tries again. @param {unknown} error */
  function cannotLoad(error) {
    console.warn(error);
    view.notice(page.words.cannot_load);
    return { ...shown, dropped: true };
  }

  async function load() {
    const opening = withRetry(open);
    fetchLastPictures(name);
    const reply = await opening.catch(cannotLoad);
    if (JSON.stringify(reply.frames) !== JSON.stringify(shown.frames)) view.show(reply);
    isLoading = false;
  }

  /** @param {Action} action */
  const send = (action) =>
    withRetry(() => act(action)).catch((error) =>
      python ? Promise.reject(error) : cannotLoad(error),
    );

  const refresh = async () => python && place.isBehind && view.show(await catchUp());

  return {
    first: shown,
    isLoading: () => isLoading,
    send: (action) => enqueue(() => send(action)),
    start(mounted) {
      view = mounted;
      enqueue(load);
      addEventListener("online", () => enqueue(async () => python || load()));
      where.root.addEventListener("click", ({ target }) => {
        const isToPractice = /** @type {Element} */ (target).closest("a[href*='practice/']");
        if (isLicence && isToPractice) place.endVisit();
      });
      place.whenBehind(() => enqueue(refresh));
    },
  };
}
