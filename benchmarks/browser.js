// The stopwatch of browser.py. It runs in the page, after tests/cardgames_site/web/child.js.
(() => {
  const root = () => document.querySelector(".cardgames");
  const isAtRest = () => root()?.matches("[data-scene]:not([data-busy], [data-scene=waiting])");

  function until(condition) {
    return new Promise((resolve) => {
      if (condition()) return resolve();
      const observer = new MutationObserver(() => {
        if (!condition()) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  }

  /** The time just after the next frame has been painted. */
  function painted() {
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => port2.postMessage(0));
    });
  }

  const loaded = (target) => new Promise((done) => target.addEventListener("load", done));

  function nextTarget() {
    // On the ladder, the chosen animal is lit, and would draw every tap.
    const tap = root().querySelector("[data-tap=start]") ? "start" : child.nextTap();
    return root().querySelector(tap ? `[data-tap="${tap}"]` : ".cg-felt [data-tap]");
  }

  async function move() {
    const { revision } = root().dataset;
    nextTarget().click();
    await until(() => root().dataset.revision !== revision);
  }

  let unanswered = 0;
  globalThis.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => "reply" in data && unanswered--);
    }
    postMessage(message) {
      unanswered++;
      super.postMessage(message);
    }
  };

  const taps = [];
  addEventListener(
    "click",
    async (click) => {
      if (!click.isTrusted) return;
      const [isThinking, before] = [unanswered > 0, root().innerHTML];
      await until(() => root().innerHTML !== before);
      taps.push({ isThinking, ms: (await painted()) - child.realTime(click) });
    },
    true,
  );

  globalThis.stopwatch = {
    taps,
    pageLoaded: loaded(window).then(painted),
    isThinking: () => unanswered > 0,

    /** Milliseconds from the start of navigation until this many taps have been answered. */
    async answers(count) {
      for (let made = 0; made < count; made++) {
        await until(isAtRest);
        // Nobody taps a card before seeing it.
        const pictures = [...root().querySelectorAll("img")].filter((each) => !each.complete);
        await Promise.all(pictures.map(loaded));
        await move();
      }
      return painted();
    },

    /** Play to the end of a match. Gives its steps, the bots' included. */
    async match() {
      await until(isAtRest);
      const first = Number(root().dataset.revision);
      do {
        await move();
        await until(isAtRest);
      } while (!root().querySelector("[data-tap=again]"));
      return Number(root().dataset.revision) - first;
    },

    /** Milliseconds from the start of navigation until the first cell has been run. */
    async run() {
      const button = () => document.querySelector("[data-does=run]");
      await until(button);
      button().click();
      await until(() => button().closest("[data-state=done]"));
      return painted();
    },

    async stopAndRun() {
      const began = performance.now();
      document.querySelector("[data-does=stop]").click();
      return (await stopwatch.run()) - began;
    },
  };
})();
