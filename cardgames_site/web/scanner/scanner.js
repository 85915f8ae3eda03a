// The dialog of partials/scanner.html: opens a link from the camera, a photo or pasted text.
import { address, dataIn, fromHome, one, onTap } from "../page/page.js";
import { linkIn } from "./links.js";
import { loadReader, readFrame, readPhoto } from "./reading.js";

const BETWEEN_FRAMES_MS = 100;
// Counted from the last code.
const GIVE_UP_MS = 300_000;
const LARGEST_PHOTO = 40_000_000;
const LONGEST_TEXT = 100_000;
const CAMERA = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };

/**
 * @param {(path: string) => boolean} [take] Gets each link's path, and returns true if it has dealt
 *   with it. The dialog then stays open for the next. Other links are opened.
 */
export function startScanner(take) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#site-scanner"));
  const video = /** @type {HTMLVideoElement} */ (one("video", dialog));
  const linkBox = /** @type {HTMLInputElement} */ (one("[data-does=paste-link]", dialog));
  const photoBox = /** @type {HTMLInputElement} */ (one("[data-does=open-photo]", dialog));
  /** @type {Record<string, string>} */
  const words = dataIn(dialog);
  /** Counts starts and stops, so that a camera that answers late is not left on. */
  let turn = 0;

  /** @param {string} key */
  function tell(key) {
    one("[role=status]", dialog).textContent = words[key] ?? "";
  }

  /** @param {MediaProvider | null} stream */
  function release(stream) {
    if (stream instanceof MediaStream) for (const track of stream.getTracks()) track.stop();
  }

  function stop() {
    turn += 1;
    release(video.srcObject);
    video.srcObject = null;
    video.hidden = true;
  }

  /** @param {string} text */
  function open(text) {
    if (text.length > LONGEST_TEXT) return tell("too_large");
    const top = address("");
    const path = linkIn(text, top, fromHome("").slice(top.length));
    if (path === undefined) return tell("foreign");
    linkBox.value = "";
    if (take?.(path)) return;
    dialog.close();
    location.assign(top + path);
  }

  /** @param {number} mine */
  async function watch(mine) {
    let [last, lastAt] = ["", performance.now()];
    while (mine === turn) {
      const isAsking = document.querySelectorAll("dialog[open]").length > 1;
      const text = !isAsking && (await readFrame(video));
      if (text && text !== last && mine === turn) {
        [last, lastAt] = [text, performance.now()];
        open(text);
      }
      if (performance.now() > lastAt + GIVE_UP_MS) dialog.close();
      await new Promise((passed) => setTimeout(passed, BETWEEN_FRAMES_MS));
    }
  }

  async function startCamera() {
    const mine = ++turn;
    if (!navigator.mediaDevices) return tell("needs_https");
    tell("starting");
    const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA }).catch(() => null);
    if (mine !== turn) return release(stream);
    if (!stream) return tell("no_camera");
    video.srcObject = stream;
    video.hidden = false;
    // A camera that faces the user is easier to aim as a mirror.
    const { facingMode } = stream.getVideoTracks()[0].getSettings();
    video.classList.toggle("site-mirrored", facingMode !== "environment");
    tell("aim");
    await watch(mine).catch(cannotLoad);
  }

  function cannotLoad() {
    stop();
    tell("cannot_load");
  }

  /** @param {File} file */
  async function openPhoto(file) {
    if (file.size > LARGEST_PHOTO) return tell("too_large");
    const text = await readPhoto(file);
    if (text) open(text);
    else tell("no_code");
  }

  onTap("[data-does=scan]", () => {
    dialog.showModal();
    loadReader().catch(cannotLoad);
    startCamera();
  });
  dialog.addEventListener("close", stop);
  // On some tablets, choosing a photo hides the page. The dialog must be there afterwards.
  addEventListener("visibilitychange", () => {
    stop();
    if (dialog.open && !document.hidden) startCamera();
  });
  photoBox.addEventListener("change", () => {
    const [file] = photoBox.files ?? [];
    if (file) openPhoto(file).catch(cannotLoad);
    photoBox.value = "";
  });
  dialog.addEventListener("paste", (event) => {
    const [file] = event.clipboardData?.files ?? [];
    if (file) openPhoto(file).catch(cannotLoad);
    else open(event.clipboardData?.getData("text") ?? "");
  });
  one(".site-paste", dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    open(linkBox.value);
  });
}
