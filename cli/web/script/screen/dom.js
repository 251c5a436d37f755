// Makes elements. Text only ever becomes a text node, so a stranger's words stay words.

/**
 * A function is a listener (`click`), and a name that begins with `--` is a CSS variable.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  /** @type {(child: Child) => (Node | string)[]} */
  const flat = (child) => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);
  element.replaceChildren(...flat(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(name, attributes = {}, ...children) {
  return furnished(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(name, attributes = {}, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @param {Child} content
 * @param {() => void} click
 * @param {Attributes} attributes
 */
export function button(content, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, content);
}

/**
 * What makes an element of the table answer to a tap and to the keyboard.
 * @param {Tap} tap
 * @param {string} label
 * @returns {Attributes}
 */
export function tappable(tap, label) {
  return {
    role: "button",
    tabindex: tap.isAside ? -1 : 0,
    "aria-label": label,
    "data-tap": tap.steps.map((step) => step.word).join(" "),
    "data-held": tap.isHeld,
    "data-aside": tap.isAside,
    "data-hinted": tap.isHinted,
    click: (event) => {
      event.stopPropagation();
      tap.act();
    },
    keydown: (event) => {
      if (!(event instanceof KeyboardEvent) || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      tap.act();
    },
  };
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Shows a dialog until it is closed.
 * @param {Say} say
 * @param {string} title
 * @param {...Child} content
 */
export function showDialog(say, title, ...content) {
  const close = button("✕", () => dialog.close(), { "aria-label": say("close"), class: "quiet" });
  const dialog = html("dialog", { close: () => dialog.remove(), "aria-label": title });
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(fill(dialog, html("header", {}, html("h2", {}, title), close), html("div", {}, content)));
  dialog.showModal();
  return dialog;
}
