/** Copies a field's text. Returns false if the browser refuses; the text is selected either way.
 * @param {HTMLInputElement} field */
export async function copyFrom(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
