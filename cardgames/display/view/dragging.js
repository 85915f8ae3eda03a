/** Dragging a card is another way to make the taps that the scene offers. */

import { findAll } from "./dom.js";
import { glide } from "./motion.js";

// A finger that slides less than this is still tapping.
const SLIDE = 14;

/** @param {Element} element @param {PointerEvent} event */
function isOver(element, { clientX: x, clientY: y }) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

/**
 * What a drop would tap, in order.
 * @param {HTMLElement} source A card or the sea.
 * @param {PointerEvent} event
 * @returns {HTMLElement[]}
 */
function tappedByDrop(source, event) {
  const felt = source.closest(".cg-felt");
  const home = source.closest(".cg-cards, .cg-pile");
  if (!felt || !isOver(felt, event) || (home && isOver(home, event))) return [];
  /** @param {string} selector */
  const under = (selector) => findAll(felt, selector).find((each) => isOver(each, event));
  if (!source.dataset.tap) {
    const target = under("[data-tap]");
    return target ? [target] : [];
  }
  // A lone opponent's cards lie under its seat, in one column.
  const withHand = findAll(under(".cg-group-column") ?? source, "button.cg-seat")[0];
  const seat = source.matches(".cg-card") && (under("button.cg-seat") ?? withHand);
  // What is raised is chosen already, and its own tap would put it back.
  if (source.matches(".cg-is-raised")) {
    const onward = seat || under(".cg-button-primary[data-tap]");
    if (onward) return [onward];
    return under(".cg-pile-hand") && !source.closest(".cg-pile-hand") ? [source] : [];
  }
  if (!seat) return [source];
  // The card's tap would go with the seat that was chosen before.
  return felt.querySelector(".cg-seat.cg-is-raised") ? [seat, source] : [source, seat];
}

/** Let go of a dragged card, so that it glides on from where it was dropped. @param {Element} root */
export function letGo(root) {
  for (const card of findAll(root, "[data-dragged=dropped]")) {
    card.style.transform = "";
    delete card.dataset.dragged;
  }
}

/**
 * @param {HTMLElement} root
 * @param {(tapped: HTMLElement[], event: PointerEvent) => boolean} drop Returns whether the taps were taken.
 * @param {AbortSignal} ended
 */
export function allowDragging(root, drop, ended) {
  /** @type {AbortController | undefined} */
  let holding;
  let wasDragged = false;

  /** @param {HTMLElement} source @param {HTMLElement} card @param {PointerEvent} first */
  function hold(source, card, first) {
    holding = new AbortController();
    const { signal } = holding;
    /** @type {HTMLElement | undefined} */
    let target;

    /** @param {PointerEvent} event */
    function move(event) {
      // A menu or another window may have swallowed the release.
      if (event.pointerType === "mouse" && !event.buttons) return lift(event);
      const [x, y] = [event.pageX - first.pageX, event.pageY - first.pageY];
      if (event.pointerId !== first.pointerId || (!wasDragged && Math.hypot(x, y) < SLIDE)) return;
      if (!wasDragged) for (const running of card.getAnimations()) running.cancel();
      wasDragged = true;
      target?.removeAttribute("data-aimed");
      target = tappedByDrop(source, event).find((each) => each !== source);
      target?.setAttribute("data-aimed", "");
      card.dataset.dragged = "held";
      card.style.transform = `translate(${x}px, ${y}px)`;
    }

    /** @param {PointerEvent} event */
    function lift(event) {
      if (event.pointerId !== first.pointerId) return;
      holding?.abort();
      holding = undefined;
      if (!wasDragged) return;
      target?.removeAttribute("data-aimed");
      card.dataset.dragged = "dropped";
      const tapped = event.type === "pointerup" ? tappedByDrop(source, event) : [];
      if (!tapped.length || !drop(tapped, event)) glide(root, 1, () => letGo(root));
    }

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", lift, { signal });
    addEventListener("pointercancel", lift, { signal });
    addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (holding || event.button || event.ctrlKey) return;
    wasDragged = false;
    const pressed = /** @type {Element} */ (event.target);
    /** @type {HTMLElement | null} */
    const source = pressed.closest("button.cg-card, [data-drags], button.cg-pile-heap");
    if (source) hold(source, findAll(source, ".cg-card").at(-1) ?? source, event);
  }

  /** A mouse ends its drag with a click. @param {MouseEvent} event */
  function swallow(event) {
    if (wasDragged && event.detail) event.stopPropagation();
  }

  root.addEventListener("pointerdown", press, { signal: ended });
  root.addEventListener("click", swallow, { signal: ended, capture: true });
}
