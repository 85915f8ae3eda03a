// The backup file: every entry on the device, as it is stored.
import { newId } from "../children/numbers.js";
import { DEVICE_ID } from "../children/owners.js";
import { checksum } from "../page/checksum.js";
import { parsed } from "../page/json.js";
import { Refusal } from "./refusal.js";

/** @import { Entries } from "./entries.js" */

const FORMAT = "cardgames-backup";
const VERSION = 2;
// Browsers store about five million characters, and one takes at most three bytes.
export const LARGEST_BACKUP = 16_000_000;
// Far more than 80 children have, and few enough to merge in a moment.
const MOST_ENTRIES = 20_000;

/** @param {[string, unknown][]} pairs */
const checksumOf = (pairs) => checksum(JSON.stringify(pairs.sort(([a], [b]) => (a < b ? -1 : 1))));

/** @param {Entries} entries */
export function toBackup(entries) {
  const heading = { format: FORMAT, version: VERSION, checksum: checksumOf([...entries]) };
  return JSON.stringify({ ...heading, entries: Object.fromEntries(entries) }, null, 1);
}

/** Reads the entries in a file's text, or throws a `Refusal`. @param {string} text @returns {Entries} */
export function fromBackup(text) {
  const file = parsed(text);
  if (file === undefined && text.includes(FORMAT)) {
    throw new Refusal(text.trimEnd().endsWith("}") ? "damaged" : "cut_short");
  }
  if (file?.format !== FORMAT) throw new Refusal("foreign");
  if (file.version > VERSION) throw new Refusal("newer");
  const pairs = Object.entries(file.entries ?? {});
  if (pairs.length > MOST_ENTRIES) throw new Refusal("too_large");
  const isText = pairs.every(([, value]) => typeof value === "string");
  if (!isText || file.checksum !== checksumOf(pairs)) throw new Refusal("damaged");
  // Version 1 had no id for the device. Its checksum is the same each time that the file is read.
  return new Map([[DEVICE_ID, String(newId(Number.parseInt(file.checksum, 36)))], ...pairs]);
}
