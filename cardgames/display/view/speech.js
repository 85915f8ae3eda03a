/** Reads aloud with the device's own voices. A network voice would send the text away. */

/** @type {Record<string, RegExp>} */
const VOICE_LANGUAGES = { nb: /^(nb|no|nob)\b/i, sv: /^(sv|swe)\b/i };

/** @param {string} language */
function localVoice(language) {
  return speechSynthesis
    .getVoices()
    .find(
      (voice) => voice.localService && VOICE_LANGUAGES[language].test(voice.lang.replace("_", "-")),
    );
}

/**
 * Resolves when the text has been read: to false if there is no voice for it.
 * @param {string} text
 * @param {string} language
 * @returns {Promise<boolean>}
 */
export async function speak(text, language) {
  if (!globalThis.speechSynthesis) return false;
  // Some browsers list their voices late. Otherwise nothing is awaited: iOS speaks only in a tap.
  if (!speechSynthesis.getVoices().length) {
    await new Promise((listed) => {
      speechSynthesis.addEventListener?.("voiceschanged", listed, {
        once: true,
      });
      setTimeout(listed, 700);
    });
  }
  const voice = localVoice(language);
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
  speechSynthesis.cancel();
  return new Promise((resolve) => {
    utterance.onend = utterance.onerror = () => resolve(true);
    // A voice that never reports its end must not stop the game.
    setTimeout(() => resolve(true), 2000 + 120 * text.length);
    speechSynthesis.speak(utterance);
  });
}
