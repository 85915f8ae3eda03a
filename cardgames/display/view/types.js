/**
 * What a host and the view give each other.
 *
 * @typedef {import("./scene.js").SceneNode} SceneNode
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Reply} Reply
 * @typedef {{tap: string, revision: number, fields: Record<string, string>}} Action
 *
 * @typedef {object} Host
 * @property {string} language
 * @property {(action: Action) => Promise<Reply>} send
 * @property {(name: string) => string} art A picture's address.
 * @property {{get(name: string): unknown, set(name: string, value: string): void}} settings
 *   Keeps "speed", "speak" and "mute".
 * @property {() => boolean} [isLoading] While true, taps are kept and sent later.
 * @property {(page: string) => string} [link] A page's full address. Needs <cardgames-qr> too.
 *
 * @typedef {Record<string, string>} Words
 *
 * @typedef {object} View
 * @property {(reply: Reply) => void} show
 * @property {(text: string, progress?: number) => void} notice
 * @property {() => void} destroy
 */

export {};
