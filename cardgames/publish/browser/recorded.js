// An activity that is played from its recording.
import { address, page } from "./page.js";
import { player } from "./player.js";

/** @import { Source } from "./activities.js" */
/** @import { Reply } from "./types.js" */

/** @param {{recording: string, first: Reply}} data @returns {Source} */
export function recordedSource({ recording, first }) {
  const load = async () => player(await (await fetch(address(recording))).json(), first);
  let isLoading = true;
  let playing = load();
  return {
    first,
    isLoading: () => isLoading,
    async send(action) {
      playing = playing.catch(load);
      return (await playing)(action);
    },
    async start(view) {
      await playing.catch(() => view.notice(page.words.cannot_load));
      isLoading = false;
    },
  };
}
