// Runs in the page under test, in any browser. It looks at the screen only, never at the game.
(() => {
  // What draws a child's eye, strongest first.
  const LURES = [
    "button.cg-is-pointer",
    "button.cg-is-lit",
    "button.cg-button-primary",
    '[data-tap^="wish:"]',
    ".cg-felt:has(.cg-is-raised) button.cg-seat",
    "button.cg-card:not(.cg-is-dim, .cg-is-raised)",
  ];
  const DOUBLE_TAP_MS = 300;
  const FINGERTIP = 44;

  const all = (selector) => [...document.querySelectorAll(selector)];
  const isShown = (element) => element.getClientRects().length > 0;

  // Events are stamped by a clock that can be put forward, so that no test waits between two taps.
  let skipped = 0;
  // On the prototype, since the page's own listeners may have been added before these.
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      this.stamped ??= get.call(this) + skipped;
      return this.stamped;
    },
  });
  for (const type of ["click", "pointerup"]) addEventListener(type, (it) => it.timeStamp, true);

  // The pauses between frames are skipped, or held until `goOn` while `holding` is set.
  const held = [];
  const wait = setTimeout;
  globalThis.setTimeout = (then, ms, ...rest) => {
    if (!(ms >= 50 && ms <= 1100 && document.querySelector(".cardgames[data-busy]"))) {
      return wait(then, ms, ...rest);
    }
    return child.holding ? -held.push(then) : wait(then, 0, ...rest);
  };

  /** Whether some square the size of a fingertip hits this element and nothing else. */
  function takesFingertip(element) {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [near, middle, far] = [0.5, FINGERTIP / 2, FINGERTIP - 1];
    // The middle of each side, and just inside each corner, which may be rounded.
    const points = [
      [near, middle],
      [far, middle],
      [middle, near],
      [middle, far],
      ...[3, far - 3].flatMap((x) => [3, far - 3].map((y) => [x, y])),
    ];
    for (let y = top; y + FINGERTIP <= bottom + 0.5; y += 2) {
      for (let x = left; x + FINGERTIP <= right + 0.5; x += 0.5) {
        const hits = ([dx, dy]) => element.contains(document.elementFromPoint(x + dx, y + dy));
        if (points.every(hits)) return true;
      }
    }
    return false;
  }

  const child = {
    holding: false,
    isHeld: () => held.length > 0,
    goOn: () => held.shift()(),
    /** Makes the next click a new one, and not the second half of a double tap. Returns true. */
    isReady: () => (skipped += DOUBLE_TAP_MS) > 0,
    realTime: (event) => get.call(event),
    isGliding: (animation) => animation.effect.target.matches(".cg-card"),
    nextTap: () => LURES.flatMap((lure) => all(`.cardgames ${lure}`)).find(isShown)?.dataset.tap,
    smallCards: () =>
      all("button[data-card]")
        .filter((card) => isShown(card) && !takesFingertip(card))
        .map((card) => card.dataset.card),
    sideways: () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    /** Each sentence that a screen reader is given from now on. */
    listen() {
      const [status] = all(".cardgames [role=status]");
      child.heard = [];
      const hear = () => child.heard.push(status.textContent);
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(hear).observe(status, changes);
    },
  };
  globalThis.child = child;
})();
