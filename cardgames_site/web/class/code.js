// Writes and reads a code: records, and a route, as a short text for the end of a link.

import { checksum } from "../page/checksum.js";
import { Reader, Writer } from "./packing.js";
import { earn, recordOf, talliesIn, tallyOf, timesLeft } from "./record.js";
import { Refusal } from "./refusal.js";
import { readVersion1 } from "./version1.js";

/** @import { ChildRecord, Ledger } from "./record.js" */
/** @typedef {{kind: (typeof KINDS)[number], route: string, ledger: Ledger}} Code */

const VERSION = 2;
const LONGEST_CODE = 20_000;
// These go as short numbers, and all else is spelt out. The lists are part of the format.
const KINDS = /** @type {const} */ (["board", "hand-in", "pass", "class"]);
const WORDS =
  `chick cat dog panda lion pig cow unicorn penguin turtle octopus butterfly ladybird bee snail
  whale crab elephant giraffe hedgehog dinosaur flamingo strawberry banana grapes carrot pizza
  icecream mushroom sunflower cactus rainbow rocket train tractor boat football balloon robot
  guitar 01-suits 02-same-rank 03-picture-cards 04-ask-or-fish 05-answering 06-four-of-a-kind
  07-listening 08-higher-card 09-follow-suit 10-tricks 11-points 12-point-card-rules
  13-passing 14-the-moon go-fish hearts`.split(/\s+/);
const PICTURES = WORDS.slice(0, 40);
const LETTERS = [..."aeinrlsotdmhkuvgbfjycpåøöäæéwzx- AEMSLINOJHTKFVBDRPGCWYUZÅØÖ"];
const PIECES = [
  ..."stars/ right/ wrong/ beaten/ licence/ route/ , / ?game= practice?topic=".split(" "),
  ..."here same practised practice &deal= &check= lesson: link/".split(" "),
  ...WORDS.slice(PICTURES.length),
  ...[..."0123456789", ...LETTERS],
];

/** A class that was typed in has its pictures in order. @param {string} picture */
function picturesAfter(picture) {
  const next = PICTURES.indexOf(picture) + 1;
  return [...PICTURES.slice(next), ...PICTURES.slice(0, next)];
}

/** Results of one kind have numbers that are alike. @param {string} result */
const kindOf = (result) => result.split("/")[0];

/** @param {Writer} out @param {ChildRecord} record @param {string[]} results @param {number[]} devices */
function writeResults(out, record, results, devices) {
  let [lengthBefore, deviceBefore] = [0, 0];
  for (const result of results) {
    const kind = kindOf(result);
    const tallies = [...(record.results.get(result) ?? [])].sort((a, b) => a.level - b.level);
    let levelBefore = 1;
    out.list(`${kind} after ${Math.sign(lengthBefore)}`, tallies, (tally) => {
      const device = devices.indexOf(tally.device);
      out.number(`${kind} level`, tally.level - levelBefore);
      out.number("device", device === deviceBefore ? 0 : device + 1);
      out.number("cleared", tally.cleared);
      out.number(`${kind} left ${Math.sign(tally.cleared)}`, timesLeft(record, result, tally));
      [levelBefore, deviceBefore] = [tally.level, device];
    });
    lengthBefore = tallies.length;
  }
}

/** @param {Reader} source @param {ChildRecord} record @param {string[]} results @param {number[]} devices */
function readResults(source, record, results, devices) {
  let [lengthBefore, device] = [0, 0];
  for (const result of results) {
    const kind = kindOf(result);
    let level = 1;
    const tallies = source.list(`${kind} after ${Math.sign(lengthBefore)}`, () => {
      level += source.number(`${kind} level`, 2 ** 32 - 1 - level);
      device = (source.number("device", devices.length) || device + 1) - 1;
      const tally = tallyOf(record, result, { level, device: devices[device] ?? 0 });
      tally.cleared = source.number("cleared");
      return { tally, left: source.number(`${kind} left ${Math.sign(tally.cleared)}`) };
    });
    // Not before all that is cleared is known, since a copy counts from there.
    for (const { tally, left } of tallies) if (left) earn(record, result, tally, left);
    lengthBefore = tallies.length;
  }
}

/** @param {Code} code */
export function toCode({ kind, route, ledger }) {
  const tallies = talliesIn(ledger);
  const results = [...new Set(tallies.map(({ result }) => result))].sort();
  const devices = [...new Set(tallies.map(({ tally }) => tally.device))].sort((a, b) => a - b);
  const out = new Writer();
  out.number("kind", KINDS.indexOf(kind));
  out.text("piece", route, PIECES);
  out.list("results", results, (result) => out.text("piece", result, PIECES));
  out.list("devices", devices, (device) => out.number("id", device));
  // A class that was typed in has its ids in a row, so the steps between them cost little.
  let [idBefore, pictureBefore] = [0, ""];
  const ids = [...ledger.keys()].sort((a, b) => a - b);
  out.list("records", ids, (id) => {
    const record = recordOf(ledger, id);
    out.number("step", id - idBefore);
    out.number("edits", record.edits);
    out.text("picture", record.picture, picturesAfter(pictureBefore));
    out.text("letter", record.name, LETTERS);
    writeResults(out, record, results, devices);
    [idBefore, pictureBefore] = [id, record.picture];
  });
  const base64 = btoa(Array.from(out.finish(), (byte) => String.fromCharCode(byte)).join(""));
  const body = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `class${VERSION}.${body}.${checksum(body)}`;
}

/** @param {Reader} source @returns {Code} */
function readVersion2(source) {
  const kind = KINDS[source.number("kind", KINDS.length - 1)];
  const route = source.text("piece", PIECES);
  const results = source.list("results", () => source.text("piece", PIECES));
  const devices = source.list("devices", () => source.number("id"));
  /** @type {Ledger} */
  const ledger = new Map();
  let [id, picture] = [0, ""];
  source.list("records", () => {
    id += source.number("step", 2 ** 32 - 1 - id);
    const record = recordOf(ledger, id);
    record.edits = source.number("edits");
    picture = source.text("picture", picturesAfter(picture));
    record.picture = picture;
    record.name = source.text("letter", LETTERS);
    readResults(source, record, results, devices);
  });
  return { kind, route, ledger };
}

/** Reads a code, or throws a `Refusal`. Whatever follows it is ignored. @param {string} text @returns {Code} */
export function readCode(text) {
  if (text.length > LONGEST_CODE) throw new Refusal("too_large");
  const [, version, body, sum] = text.match(/^class(\d+)(?:\.([\w-]*)(?:\.(\w{7}))?)?/) ?? [];
  if (!version) throw new Refusal("foreign");
  if (Number(version) > VERSION) throw new Refusal("newer");
  if (!sum && /^[\w.-]*$/.test(text)) throw new Refusal("cut_short");
  if (!sum || sum !== checksum(body) || body.length % 4 === 1) throw new Refusal("damaged");
  const binary = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
  const source = new Reader(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  return Number(version) === VERSION ? readVersion2(source) : readVersion1(source, WORDS);
}
