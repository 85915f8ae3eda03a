// A game's inputs on the page that makes today's link. They have the names of a link's fields.
import { all } from "../page/page.js";

const MOST_DEALS = 100_000;

/** @param {HTMLElement} form */
const inputsOf = (form) => /** @type {HTMLInputElement[]} */ (all("input, select", form));

/** @param {HTMLElement} form */
export function readGameForm(form) {
  const chosen = (/** @type {HTMLInputElement} */ input) =>
    input.type === "checkbox" && !input.checked ? "" : input.value;
  return Object.fromEntries(inputsOf(form).map((input) => [input.name, chosen(input)]));
}

/** Sets the inputs to what a game's link holds. @param {HTMLElement} form @param {string} query */
export function showGameForm(form, query) {
  const fields = new URLSearchParams(query);
  for (const input of inputsOf(form)) {
    const value = fields.get(input.name) ?? input.dataset.usual ?? "";
    if (input.type === "checkbox") input.checked = Boolean(value);
    else input.value = value;
    // Each time the box is ticked, it deals other cards.
    if (input.name === "deal") input.value = value || String(Math.ceil(Math.random() * MOST_DEALS));
    // Only a link with a deal says who the others are.
    if (input.name === "level")
      Object.assign(input.closest("label") ?? {}, { hidden: !fields.has("deal") });
  }
}
