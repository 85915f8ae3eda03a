/** Describes elements as data, and changes the page as little as it can to match. */

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: (Sketch | string)[]}} Sketch
 * @typedef {Sketch | string | false | undefined} Child
 */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function h(tag, attributes, ...children) {
  return {
    tag,
    attributes,
    children: /** @type {Sketch["children"]} */ (children.filter(Boolean)),
  };
}

/** @type {WeakMap<Element, Attributes>} */
const lastDrawn = new WeakMap();

/**
 * Only what differs from the last drawing is set, so what the user typed or opened stays.
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {boolean} isEcho The user may have typed on since this drawing was asked for.
 */
function setAttributes(element, attributes, isEcho) {
  const before = lastDrawn.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (value === before[name]) continue;
    if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
    if (element instanceof HTMLInputElement && !isEcho) {
      if (name === "checked") element.checked = Boolean(value);
      if (name === "value") element.value = String(value ?? "");
    }
  }
  lastDrawn.set(element, attributes);
}

/**
 * Make `root` hold `sketches`. An element with a `data-key` is kept wherever it moves to.
 * @param {Element} root
 * @param {Child[]} sketches
 */
export const patch = (root, ...sketches) => patchForm(root, sketches, false);

/** @param {Element} root @param {Child[]} sketches @param {boolean} isEcho Leave the inputs be. */
export function patchForm(root, sketches, isEcho) {
  /** @type {Map<string, Element>} */
  const keyed = new Map();
  for (const element of root.querySelectorAll("[data-key]")) {
    keyed.set(`${element.localName} ${element.getAttribute("data-key")}`, element);
  }

  /** @param {Sketch | string} sketch @param {ChildNode[]} spare @returns {ChildNode} */
  function reuse(sketch, spare) {
    if (typeof sketch !== "string" && sketch.attributes["data-key"]) {
      const id = `${sketch.tag} ${sketch.attributes["data-key"]}`;
      const found = keyed.get(id);
      keyed.delete(id);
      return found ?? createElement(sketch.tag);
    }
    const name = typeof sketch === "string" ? "#text" : sketch.tag;
    const index = spare.findIndex((node) => node.nodeName.toLowerCase() === name);
    if (index >= 0) return spare.splice(index, 1)[0];
    return name === "#text" ? document.createTextNode("") : createElement(name);
  }

  /** @param {Element} parent @param {Sketch["children"]} children */
  function fill(parent, children) {
    const old = [...parent.childNodes];
    const spare = old.filter((node) => !(node instanceof Element && node.hasAttribute("data-key")));
    const wanted = children.map((child) => reuse(child, spare));
    for (const node of old) if (!wanted.includes(node)) node.remove();
    children.forEach((child, index) => {
      const node = wanted[index];
      const there = parent.childNodes[index] ?? null;
      if (there !== node) parent.insertBefore(node, there);
      if (typeof child === "string") {
        if (node.nodeValue !== child) node.nodeValue = child;
        return;
      }
      const element = /** @type {Element} */ (node);
      if (lastDrawn.get(element) === child.attributes) return; // the very same sketch
      setAttributes(element, child.attributes, isEcho);
      fill(element, child.children);
    });
  }

  fill(root, h("", {}, ...sketches).children);
}

/** @param {string} tag */
function createElement(tag) {
  return tag === "svg" || tag === "path"
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

/** @param {ParentNode} root @param {string} selector */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}
