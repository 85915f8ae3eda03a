// Packs whole numbers into few bytes, by adaptive binary arithmetic coding. A number costs less
// the more often its field has held one like it. A class is too small for deflate to learn from.
import { Refusal } from "./refusal.js";

const MOST_BITS = 34;
const LONGEST_LIST = 1000;
// A short code can unpack to very much.
const MOST_NUMBERS = 200_000;

/** The range that writer and reader narrow in step, and the bits seen so far in each context. */
class Range {
  low = 0;
  high = 0xffffffff;
  /** @type {Map<string, number[]>} */
  #counts = new Map();

  /** The last value that means a 0. @param {string} context */
  middle(context) {
    const [zeros, ones] = this.#counts.get(context) ?? [0, 0];
    return this.low + Math.floor(((this.high - this.low) * (zeros + 0.5)) / (zeros + ones + 1));
  }

  /** Takes in a bit, and returns the bytes that it settles. @param {string} context @param {number} bit */
  narrow(context, bit) {
    if (bit) this.low = this.middle(context) + 1;
    else this.high = this.middle(context);
    const counts = this.#counts.get(context) ?? [0, 0];
    counts[bit] += 1;
    this.#counts.set(context, counts);
    const settled = [];
    while (this.low >>> 24 === this.high >>> 24) {
      settled.push(this.low >>> 24);
      this.low = (this.low << 8) >>> 0;
      this.high = ((this.high << 8) | 0xff) >>> 0;
    }
    return settled;
  }
}

export class Writer {
  #range = new Range();
  /** @type {number[]} */
  #bytes = [];

  /** @param {string} context @param {number} bit */
  #bit(context, bit) {
    this.#bytes.push(...this.#range.narrow(context, bit));
  }

  /** Writes Elias's gamma code: the length in unary, then the digits.
   * @param {string} field @param {number} number From 0. */
  number(field, number) {
    const digits = (number + 1).toString(2);
    const { length } = digits;
    for (let at = 1; at <= length; at++) this.#bit(`${field} ${at}`, Number(at < length));
    for (let at = 1; at < length; at++) {
      this.#bit(`${field} ${length} ${digits.slice(0, at)}`, Number(digits[at]));
    }
  }

  /** @template T @param {string} field @param {T[]} items @param {(item: T) => void} write */
  list(field, items, write) {
    this.number(field, items.length);
    for (const item of items) write(item);
  }

  /** Writes a text in pieces: those that are `known` by their place, and any other letter by its own
   * number after those. @param {string} field @param {string} text @param {string[]} known */
  text(field, text, known) {
    for (let at = 0, piece = " "; piece; at += piece.length) {
      const [letter = ""] = text.slice(at, at + 2);
      piece = known.find((each) => text.startsWith(each, at)) ?? letter;
      const number = known.indexOf(piece) + 1 || known.length + 1 + (piece.codePointAt(0) ?? 0);
      this.number(at ? field : `first ${field}`, piece ? number : 0);
    }
  }

  finish() {
    return Uint8Array.from([...this.#bytes, (this.#range.low >>> 24) + 1]);
  }
}

export class Reader {
  #range = new Range();
  #bytes;
  #place = 0;
  #value = 0;
  #numbersRead = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    while (this.#place < 4) this.#takeByte();
  }

  #takeByte() {
    // The writer leaves out the last three bytes, which are zero.
    if (this.#place >= this.#bytes.length + 3) throw new Refusal("damaged");
    this.#value = ((this.#value << 8) | (this.#bytes[this.#place++] ?? 0)) >>> 0;
  }

  /** @param {string} context */
  #bit(context) {
    const bit = Number(this.#value > this.#range.middle(context));
    for (const _ of this.#range.narrow(context, bit)) this.#takeByte();
    return bit;
  }

  /** Reads a number, and refuses one above `most`. @param {string} field @param {number} most */
  number(field, most = 2 ** 32 - 1) {
    if (++this.#numbersRead > MOST_NUMBERS) throw new Refusal("too_large");
    let length = 1;
    while (length < MOST_BITS && this.#bit(`${field} ${length}`)) length += 1;
    let digits = "1";
    while (digits.length < length) digits += this.#bit(`${field} ${length} ${digits}`);
    const number = Number.parseInt(digits, 2) - 1;
    if (number > most) throw new Refusal("damaged");
    return number;
  }

  /** @template T @param {string} field @param {() => T} read */
  list(field, read) {
    return Array.from({ length: this.number(field, LONGEST_LIST) }, read);
  }

  /** @param {string} field @param {string[]} known */
  text(field, known = []) {
    for (let text = ""; ; ) {
      const number = this.number(text ? field : `first ${field}`, known.length + 0x110000);
      if (!number) return text;
      text += known[number - 1] ?? String.fromCodePoint(number - 1 - known.length);
    }
  }
}
