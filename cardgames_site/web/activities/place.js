// Where a child is in an activity, for recordings and Python alike.
import { playing } from "../children/children.js";
import { read, setAside, write } from "../children/storage.js";
import { visit } from "../children/visit.js";

/** One activity's stored text, which other tabs and pages may change at any time. */
export class Place {
  /** The newest text, which is ahead of the device when that is full. @type {string | null} */
  text = null;
  /** What was stored when this page last looked. @type {string | null} */
  #seen = null;
  #mayWrite = true;
  #name;

  /** @param {string} name The child's entry. */
  constructor(name) {
    this.#name = name;
    this.catchUp();
  }

  #stored() {
    return read(this.#name) ?? visit.get(playing + this.#name) ?? null;
  }

  /** True if the activity has been played on elsewhere. A tap must then not be acted on. */
  get isBehind() {
    return this.#stored() !== this.#seen;
  }

  get isStored() {
    return this.text === this.#seen;
  }

  catchUp() {
    if (this.isBehind) this.text = this.#seen = this.#stored();
  }

  /** @param {string | null} text @param {boolean} endsWithVisit The next visit starts anew. */
  keep(text, endsWithVisit) {
    const onDevice = endsWithVisit ? null : text;
    if (this.#mayWrite && onDevice !== read(this.#name)) write(this.#name, onDevice);
    visit.set(playing + this.#name, endsWithVisit ? text : undefined);
    [this.text, this.#seen] = [text, this.#stored()];
  }

  /** Forgets a finished activity now, so that Back starts it anew. */
  endVisit() {
    visit.set(playing + this.#name, undefined);
  }

  /** Moves an unusable text away. With no room for that, it is never overwritten. */
  setAside() {
    this.#mayWrite = setAside(this.#name);
    this.keep(null, false);
  }

  /** Calls `refresh` when the page is shown again and is behind. @param {() => void} refresh */
  whenBehind(refresh) {
    for (const back of ["visibilitychange", "pageshow"]) {
      addEventListener(back, () => !document.hidden && this.isBehind && refresh());
    }
  }
}
