// Whose each entry in storage is.

/** @typedef {string} Child The prefix of the child's entries in storage. */

// The first child's entries have no prefix.
export const FIRST = "";
// A teacher at the projector plays as the guest, who is in no list and no code.
export const GUEST = "device/guest/";
export const DEVICE_ID = "device/id";
export const LEDGER = "device/class";
const OTHER = /^child\/\w+\//;
// A score pad is the device's, also one that is stored under a child's prefix.
const SHARED = /^device\/|(^|\/)activity\/score-pad$/;

/** Returns the child that an entry belongs to, or null for the device. @param {string} name */
export const ownerOf = (name) => (SHARED.test(name) ? null : (name.match(OTHER)?.[0] ?? FIRST));

/** Lists the children who have more than settings, oldest first. @param {string[]} names */
export function childrenIn(names) {
  const owners = names.filter((name) => !name.startsWith("settings/")).map(ownerOf);
  return [...new Set(owners)].filter((owner) => owner !== null).sort();
}

/** Returns a free name for an entry that must give way but not be lost.
 * @param {string} name @param {(name: string) => boolean} isTaken */
export function asideName(name, isTaken) {
  let time = Date.now();
  while (isTaken(`set-aside/${time}/${name}`)) time += 1;
  return `set-aside/${time}/${name}`;
}
