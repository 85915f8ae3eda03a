// Loaded when a QR code is drawn.
export { lessonLink, showLargeCode } from "../../../cardgames/display/sharing/large-code.js";
export { drawCode } from "../../../cardgames/display/sharing/qr-code.js";
