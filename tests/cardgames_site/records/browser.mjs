// As much of a browser as the class's code needs: a page, and one device's storage at a time.
export const { pictures, lessons, names } = JSON.parse(process.env.COURSE);
const TOP = "cardgames:/:";

/** A device is its two storages, how much room it has, and how wrong its clock is. */
export const newDevice = (entries = {}) => ({
  entries: new Map(Object.entries(entries)),
  tab: new Map(),
  room: Infinity,
  clock: 0,
});

const size = (entries) => [...entries].flat().join("").length;

export function fill(device) {
  device.room = size(device.entries);
}

function storage(entries, hasRoom) {
  const methods = {
    getItem: (key) => entries.get(key.slice(TOP.length)) ?? null,
    removeItem: (key) => entries.delete(key.slice(TOP.length)),
    setItem(key, text) {
      if (!hasRoom(key.slice(TOP.length), text)) throw new Error("full");
      entries.set(key.slice(TOP.length), text);
    },
  };
  return new Proxy(methods, {
    ownKeys: () => [...entries.keys()].map((name) => TOP + name),
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  });
}

const RealDate = Date;

/** Does something on a device. */
export function on(device, work) {
  const hasRoom = (name, text) =>
    device.room === Infinity || size(new Map(device.entries).set(name, text)) <= device.room;
  globalThis.localStorage = storage(device.entries, hasRoom);
  globalThis.sessionStorage = storage(device.tab, () => true);
  globalThis.Date = class extends RealDate {
    constructor(...parts) {
      super(...(parts.length ? parts : [RealDate.UTC(2027, 0, 4, 12) + device.clock]));
    }
  };
  return work();
}

const data = JSON.stringify({ root: "/", words: { pictures: {} } });
const head = { querySelectorAll: () => [{ textContent: data }] };
Object.assign(globalThis, {
  window: globalThis,
  location: { href: "https://school.example/", hash: "" },
  document: { head, documentElement: { lang: "nb" }, querySelectorAll: () => [] },
  addEventListener() {},
  dispatchEvent() {},
});
globalThis.navigator ??= {};
on(newDevice(), () => {});
