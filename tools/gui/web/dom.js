// Small helpers for the document. Text is always inserted as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are undefined are removed.
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children Those that are false or undefined are left out.
 */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.filter((child) => child !== false && child !== undefined),
  );
  return element;
}

/**
 * Like fill, for lists of controls: what has not changed stays in place, so
 * that a redraw neither swallows a click nor drops the keyboard's focus.
 * A div in the list is such a list itself.
 * @param {Element} element
 * @param {Element[]} children
 */
export function patch(element, children) {
  const old = [...element.children];
  children.forEach((child, index) => {
    const current = old[index];
    if (current?.tagName !== child.tagName) {
      if (current) current.replaceWith(child);
      else element.append(child);
    } else if (!current.isEqualNode(child)) {
      for (const name of current.getAttributeNames()) {
        if (!child.hasAttribute(name)) current.removeAttribute(name);
      }
      for (const { name, value } of child.attributes) {
        current.setAttribute(name, value);
      }
      if (child.tagName === "DIV") patch(current, [...child.children]);
      else current.replaceChildren(...child.childNodes);
    }
  });
  old.slice(children.length).forEach((child) => child.remove());
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  return fill(setAttributes(element, attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setAttributes(element, attributes), ...children);
}

/**
 * One of the page's own drawings, centred on the origin.
 * @param {string} name
 * @param {string} [transform]
 */
export function glyph(name, transform) {
  return svg("use", { href: `#g-${name}`, class: `glyph ${name}`, transform });
}

/**
 * A glyph that sits in a line of text.
 * @param {string} name
 */
export function icon(name) {
  const box = { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": true };
  return svg("svg", box, glyph(name));
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * A button marked this way keeps the focus, which a disabled one would lose.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * The `data-NAME` of the element that an event happened in, or of one above it.
 * @param {Event} event
 * @param {string} name
 */
export function dataAt({ target }, name) {
  if (!(target instanceof Element)) return undefined;
  const attribute = `data-${name}`;
  return target.closest(`[${attribute}]`)?.getAttribute(attribute) ?? undefined;
}

/**
 * Where a pointer is, in a drawing's own units.
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 */
export function pointIn(drawing, event) {
  const point = new DOMPoint(event.clientX, event.clientY);
  return point.matrixTransform(drawing.getScreenCTM()?.inverse());
}

/**
 * @param {Record<string, unknown>} flags
 * @returns {string} The names whose flags are truthy.
 */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}
