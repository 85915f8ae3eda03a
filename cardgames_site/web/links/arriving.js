// Undoes what mail and messages do to a link.

/** Decodes the percent escapes that are whole, and leaves the rest. @param {string} text */
export const decoded = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });

/** Drops the marks that end a sentence, which an app may take for the link's. @param {string} text */
export const withoutPunctuation = (text) => text.replace(/[^\p{L}\d]{1,9}$/u, "");

/** Returns a query whose values have no such marks. @param {string} search */
export const plainQuery = (search) =>
  search.replace(/=([^&]+)/g, (_, value) => `=${withoutPunctuation(decoded(value))}`);

/** Returns the link that a mail service's link check leads to. @param {string} link @returns {string} */
export function unwrapped(link) {
  const [, inner] = link.match(/^[^#]*?[?&]\w+=(https?(?:%3A|:)[^&]+)/i) ?? [];
  return inner ? unwrapped(decoded(inner)) : link;
}

/** Returns a lesson's text, out of its link or a message that ends with it. @param {string} link */
export function textInLink(link) {
  const whole = unwrapped(link.replace(/\s/g, ""));
  return withoutPunctuation(decoded(whole.slice(whole.lastIndexOf("#") + 1)).replace(/\s/g, ""));
}
