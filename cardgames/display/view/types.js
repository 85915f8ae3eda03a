/**
 * The shapes that docs/scenes.md describes.
 *
 * @typedef {object} SceneNode
 * @property {string} type
 * @property {string} [key]
 * @property {string} [origin]
 * @property {string} [tap]
 * @property {boolean} [anytime]
 * @property {boolean} [site]
 * @property {string} [style]
 * @property {string} [size]
 * @property {string} [area]
 * @property {string[]} [marks]
 * @property {Record<string, string[]>} [when]
 * @property {SceneNode[]} [children]
 * @property {string} [label]
 * @property {string} [text]
 * @property {string} [caption]
 * @property {string} [help]
 * @property {string} [code]
 * @property {string} [art]
 * @property {string} [icon]
 * @property {string} [badge]
 * @property {string[]} [badges]
 * @property {string} [bubble]
 * @property {string} [name]
 * @property {string | boolean} [value]
 * @property {boolean} [numeric]
 * @property {boolean} [open]
 * @property {string} [page]
 * @property {string} [direction]
 * @property {number} [slots]
 * @property {number} [done]
 * @property {number} [total]
 *
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} say
 * @property {string} [speech]
 * @property {string} [mood]
 * @property {SceneNode[]} [top]
 * @property {SceneNode[]} [board]
 * @property {SceneNode[]} [buttons]
 * @property {SceneNode[]} [settings]
 * @property {number} [pause]
 * @property {string} [auto]
 * @property {number} [stars]
 * @property {boolean} [celebrate]
 *
 * @typedef {{tap: string, revision: number, fields: Record<string, string>}} Action
 *
 * @typedef {object} Reply
 * @property {number} revision
 * @property {Scene[]} frames
 * @property {string} [store]
 * @property {boolean} [dropped]
 * @property {boolean} [set_aside]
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
