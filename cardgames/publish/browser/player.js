// Plays what cardgames/publish/recording.py recorded.

/** @import { Action, Reply } from "./types.js" */
/** @typedef {{nodes: any[], states: Record<string, number[]>[]}} Recording */

const NODE_LISTS = ["top", "board", "buttons", "settings", "children"];

/** Answers as `Activity.handle` does. @param {Recording} recording @param {Reply} first */
export function player({ nodes, states }, first) {
  let state = 0;
  let last = first;

  /** @param {number} place @returns {any} */
  function expand(place) {
    const node = { ...nodes[place] };
    for (const part of NODE_LISTS) if (node[part]) node[part] = node[part].map(expand);
    return node;
  }

  /** @param {Action} action @returns {Reply} */
  return (action) => {
    const isFresh = action.revision === last.revision || action.tap === "restart";
    if (!isFresh || !Object.hasOwn(states[state], action.tap)) {
      return { revision: last.revision, frames: last.frames.slice(-1), dropped: true };
    }
    const [next, ...frames] = states[state][action.tap];
    state = next;
    last = { revision: last.revision + 1, frames: frames.map(expand) };
    return last;
  };
}
