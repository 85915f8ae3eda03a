// Plays what cardgames_site/build/recording.py recorded. A lesson keeps its place on the device.
import { write } from "../children/storage.js";
import { parsed } from "../page/json.js";
import { Place } from "./place.js";

/** @import { Source } from "./activities.js" */
/** @import { Reply } from "../../../cardgames/display/view/types.js" */
/** @typedef {{nodes: any[], states: Record<string, number[]>[]}} Recording */

const NODE_LISTS = ["top", "board", "buttons", "settings", "children"];

// Stored shapes of lessons 4 and 13, and the present ones. They number their states alike.
const SAME_STATES = new Map([
  [1692334948, 120979443],
  [1961322644, -823090518],
]);

/** A hash of a lesson's cards and paths. Its words and language do not affect it.
 * @param {Recording} recording */
function shapeOf({ nodes, states }) {
  let hash = 0;
  /** @param {number} number */
  const add = (number) => {
    hash = (Math.imul(hash, 31) + number) | 0;
  };
  /** @param {string} text */
  const addText = (text) => {
    for (let at = 0; at < text.length; at++) add(text.charCodeAt(at));
  };
  addText([...new Set(nodes.map((node) => node.code))].join());
  for (const edges of states) {
    addText(Object.keys(edges).join());
    for (const tap in edges) add(edges[tap][0]);
  }
  return hash;
}

/**
 * Makes a source that answers taps from a recording, as `Activity.handle` would.
 * @param {{name: string, first: Reply, recording: Recording}} data
 * @param {number} order How many of the same name come before it on the page.
 * @returns {Source}
 */
export function recordedSource({ name, first, recording }, order) {
  const { nodes, states } = recording;
  const lesson = nodes.some((node) => node.stars) ? name : undefined;
  const place = new Place(`place/${name}${order ? `#${order + 1}` : ""}`);
  let state = 0;
  let last = first;
  /** @type {number | undefined} */
  let shape;

  /** @param {number} place @returns {any} */
  function expand(place) {
    const node = { ...nodes[place] };
    for (const part of NODE_LISTS) if (node[part]) node[part] = node[part].map(expand);
    return node;
  }

  /** @param {number} from @param {string} tap */
  const leadsOn = (from, tap) => Object.hasOwn(states[from] ?? {}, tap);

  /** @param {number} from @param {string} tap */
  function follow(from, tap) {
    const [next, ...frames] = states[from][tap];
    state = next;
    return frames.map(expand);
  }

  /** Stores the last tap and the state before it, which give both the state and the scene.
   * @param {number} from @param {string} tap */
  function keepPlace(from, tap) {
    shape ??= shapeOf(recording);
    const isWon = Boolean(last.frames.at(-1)?.stars);
    place.keep(lesson && !state ? null : JSON.stringify({ shape, from, tap }), !lesson || isWon);
    if (lesson) write("last-lesson", name);
  }

  /** Goes to the stored place, or to the start if this recording has no such place.
   * @param {number} revision */
  function resume(revision) {
    place.catchUp();
    const { shape: stored, from, tap } = parsed(place.text) ?? {};
    state = 0;
    last = { ...first, revision };
    if (!leadsOn(from, tap)) return last;
    shape ??= shapeOf(recording);
    if (stored === shape || SAME_STATES.get(stored) === shape) {
      last.frames = follow(from, tap).slice(-1);
    }
    return last;
  }

  return {
    first: resume(first.revision),
    lesson,
    start: (view) => place.whenBehind(() => view.show(resume(last.revision + 1))),
    send({ tap, revision }) {
      if (place.isBehind) return { ...resume(last.revision + 1), dropped: true };
      const from = state;
      if (!(revision === last.revision || tap === "restart") || !leadsOn(from, tap)) {
        return { revision: last.revision, frames: last.frames.slice(-1), dropped: true };
      }
      last = { revision: last.revision + 1, frames: follow(from, tap) };
      keepPlace(from, tap);
      return last;
    },
  };
}
