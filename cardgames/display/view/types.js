/**
 * What a host and the view give each other; docs/scenes.md describes it.
 *
 * @typedef {import("./scene.js").SceneNode} SceneNode
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Reply} Reply
 * @typedef {{tap: string, revision: number, fields: Record<string, string>}} Action
 *
 * @typedef {object} Host
 * @property {string} language
 * @property {(action: Action) => Promise<Reply>} send
 * @property {(name: string) => string} art
 * @property {{get(name: string): unknown, set(name: string, value: string): void}} settings
 * @property {() => boolean} [isLoading]
 * @property {(page: string) => string} [link]
 *
 * @typedef {Record<string, string>} Words
 *
 * @typedef {object} View
 * @property {(reply: Reply) => void} show
 * @property {(text: string, progress?: number) => void} notice
 * @property {() => void} destroy
 */

export {};
