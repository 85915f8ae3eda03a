/** Parses JSON; undefined if the text is missing or damaged.
 * @param {string | null | undefined} text @returns {any} */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}
