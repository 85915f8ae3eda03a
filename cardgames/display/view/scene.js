// Written by tools/scene_types.py from scenes/types.py.
/**
 * @typedef {"card" | "pile" | "group" | "seat" | "text" | "picture" | "arrow" | "button" | "link" | "share" | "steps" | "table" | "row" | "choice" | "option" | "check" | "field" | "details"} Kind
 * @typedef {"row" | "hand" | "fan" | "heap" | "ladder" | "row" | "column" | "panel" | "seats" | "lines" | "middle" | "compass" | "trick" | "stars" | "deck" | "topics" | "" | "heading" | "big" | "note" | "chip" | "card" | "" | "primary" | "tile" | "icon" | "symbol" | "list"} Style
 * @typedef {"lit" | "dim" | "raised" | "right" | "wrong" | "pointer" | "turn" | "taker" | "closed" | "set" | "won"} Mark
 * @typedef {"undo" | "hint" | "next" | "back" | "again" | "play" | "edit" | "close" | "tick" | "crown" | "speaker" | "settings" | "full" | "link"} Icon
 * @typedef {object} SceneNode
 * @property {string} [key]
 * @property {string} [origin]
 * @property {string} [tap]
 * @property {boolean} [anytime]
 * @property {boolean} [drags]
 * @property {"" | "tiny" | "small" | "large"} [size]
 * @property {"south" | "west" | "north" | "east" | "centre"} [area]
 * @property {Array<Mark>} [marks]
 * @property {Record<string, Array<string>>} [when]
 * @property {Array<SceneNode>} [children]
 * @property {string} [label]
 * @property {string} [text]
 * @property {string} [caption]
 * @property {string} [help]
 * @property {string} [code]
 * @property {string} [art]
 * @property {Icon} [icon]
 * @property {string} [badge]
 * @property {Array<string>} [badges]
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
 * @property {Kind} type
 * @property {Style} [style]
 * @typedef {object} Scene
 * @property {string} [speech]
 * @property {boolean} [private]
 * @property {"" | "good" | "oops"} [mood]
 * @property {Array<SceneNode>} [top]
 * @property {Array<SceneNode>} [board]
 * @property {Array<SceneNode>} [buttons]
 * @property {Array<SceneNode>} [settings]
 * @property {number} [pause]
 * @property {string} [auto]
 * @property {"set"} [sound]
 * @property {boolean} [celebrate]
 * @property {number} [stars]
 * @property {string} [topic]
 * @property {string} [passed]
 * @property {string} [beaten]
 * @property {boolean} [unaided]
 * @property {string} name
 * @property {string} say
 * @typedef {object} Reply
 * @property {number} revision
 * @property {Array<Scene>} frames
 * @property {string} [store]
 * @property {boolean} [dropped]
 * @property {boolean} [set_aside]
 */

export {};
