// Building elements. Strings always become text, so nothing that a user wrote can become markup.

import { letFormulasWrap } from "./maths.js";

/** h("a.button.primary", {href, onclick}, "Go"). The attributes are optional. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, content);
}

/** The same for SVG. */
export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

/** Replace an element's children. Lists are flattened, and null, undefined and false left out. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each != null && each !== false));
  return element;
}

function fill(element, classes, content) {
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  show(element, content);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value") element.value = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  return element;
}

/** A `{markdown, html}` text, whose HTML the server has sanitised. */
export function rich(text, selector = "div") {
  const element = h(`${selector}.rich`);
  // The content security policy refuses style attributes, but not styles that a script sets.
  element.innerHTML = text.html.replace(/(<[a-z]+(?: [\w-]+="[^"]*")*?) style="/g, '$1 data-style="');
  for (const styled of element.querySelectorAll("[data-style]")) styled.style.cssText = styled.dataset.style;
  for (const link of element.querySelectorAll("a")) link.target = "_blank";
  letFormulasWrap(element);
  return scrollable(element);
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (!target.isConnected) sizes.unobserve(target);
    else if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

/** Let the keyboard reach an element for as long as it has something to scroll. */
export function scrollable(element) {
  sizes.observe(element);
  return element;
}

/** Load css/NAME.css, for a screen that most visits never open. Await it at the top of a module. */
export function stylesheet(name) {
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href: `static/css/${name}.css`, onload, onerror }));
  });
}
