// Short forms for the DOM.

export const $ = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const pageData = () => JSON.parse($("#data").textContent);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** A new last child, in HTML or SVG as its parent is. The text is never read as markup. */
export function add(parent, tag, attributes = {}, text = "") {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Handles clicks on whatever matches, now or later. */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element);
  });
}
