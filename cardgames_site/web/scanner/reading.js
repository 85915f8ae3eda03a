// Reads a QR code in a camera's picture or a photo. The library is fetched at the first use.

const FRAME_MS = 120;
const PHOTO_MS = 700;
// Growing squares round the middle, as parts of the shorter side: the centred code is whole first.
const WINDOWS = [0.3, 0.55, 1, Infinity];
// Old tablets refuse a larger canvas. A photo of a screen is often easier to read when smaller.
const PHOTO_SIDES = [2000, 1000];

/** @type {Promise<typeof import("../entries/qr-reader.js")> | undefined} */
let library;
let attempts = 0;

export function loadReader() {
  // A browser remembers an import that failed, so each attempt has an address of its own.
  library ??= import(new URL(`qr-reader.js#${attempts++}`, import.meta.url).href).catch((error) => {
    library = undefined;
    throw error;
  });
  return library;
}

const canvas = document.createElement("canvas");

/**
 * @param {CanvasImageSource} picture @param {number} width @param {number} height
 * @param {number} timeLimit @param {boolean} isMirrored
 */
async function read(picture, width, height, timeLimit, isMirrored) {
  const { decodeQR } = await loadReader();
  Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  if (isMirrored) pen.setTransform(-1, 0, 0, 1, width, 0);
  pen.drawImage(picture, 0, 0, width, height);
  for (const part of WINDOWS) {
    const side = Math.round(part * Math.min(width, height));
    const [across, down] = [Math.min(side, width), Math.min(side, height)];
    const pixels = pen.getImageData((width - across) / 2, (height - down) / 2, across, down);
    try {
      return decodeQR(pixels, { effort: Infinity, timeLimit: timeLimit * Math.min(part, 1) });
    } catch {
      // It is how the library says that it found none.
    }
  }
  return undefined;
}

let frames = 0;

/** Every third frame is mirrored, since some cameras and projectors are. @param {HTMLVideoElement} video */
export const readFrame = async (video) =>
  video.videoWidth
    ? read(video, video.videoWidth, video.videoHeight, FRAME_MS, ++frames % 3 === 0)
    : undefined;

/** Returns undefined if the file is not a picture of a code. @param {File} file */
export async function readPhoto(file) {
  const photo = await createImageBitmap(file).catch(() => undefined);
  if (!photo) return undefined;
  for (const side of PHOTO_SIDES) {
    const scale = Math.min(2, side / Math.max(photo.width, photo.height));
    const [width, height] = [Math.ceil(photo.width * scale), Math.ceil(photo.height * scale)];
    for (const isMirrored of [false, true]) {
      const text = await read(photo, width, height, PHOTO_MS, isMirrored);
      if (text) return text;
    }
  }
  return undefined;
}
