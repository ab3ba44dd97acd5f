// Building elements. Strings always become text nodes, so nothing that people type is markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace an element's children. Lists are flattened, and false, null and "" are skipped. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c || c === 0));
  return element;
}

export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

export const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, i) => make(i));

export const $ = (selector) => document.querySelector(selector);

/** Safari on an iPhone makes no click of a tap on something that is not a control. */
export function onEachTap(listener) {
  for (const type of ["touchend", "click"]) addEventListener(type, listener, true);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** Slide a panel up from the bottom of the screen, where a thumb is. */
export function openSheet(title, ...content) {
  const id = newId();
  const sheet = h(
    "dialog",
    {
      class: "sheet",
      "aria-labelledby": id,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && sheet.close(),
    },
    h(
      "div",
      { class: "sheet-body" },
      h(
        "header",
        {},
        h("h2", { id }, title),
        button(
          { class: "quiet", "aria-label": "Close", onclick: () => sheet.close() },
          icon("close"),
        ),
      ),
      content,
    ),
  );
  document.body.append(sheet);
  sheet.showModal();
  dispatchEvent(new Event("sheet"));
  return sheet;
}

/** Ask before something drastic. Gives whether the answer was `yes`. */
export function ask(question, content, no, yes) {
  return new Promise((answer) => {
    const close = (agreed) => () => (answer(agreed), sheet.close());
    const sheet = openSheet(
      question,
      content,
      h(
        "div",
        { class: "buttons answers" },
        button({ onclick: close(false) }, no),
        button({ class: "danger", "data-yes": true, onclick: close(true) }, yes),
      ),
    );
    sheet.addEventListener("close", () => answer(false));
  });
}

export const confirmFirst = async (question, yes, action) =>
  (await ask(question, null, "Cancel", yes)) && action();

let toastTimer;

/**
 * A passing message, with at most one thing to do about it: `{label, run}`. One that `stays` is
 * not cleared by the next move.
 */
export function toast(message, { action, tone = "bad", seconds = 7, stays = false } = {}) {
  const box = $("#toast");
  const hide = () => put(box);
  put(
    box,
    h(
      "div",
      { class: ["toast", tone, stays && "stays"] },
      h("span", {}, message),
      action && button({ onclick: () => (hide(), action.run()) }, action.label),
      button({ class: "quiet", "aria-label": "Dismiss", onclick: hide }, icon("close")),
    ),
  );
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hide, seconds * 1000);
}

export const clearToast = () => $("#toast > :not(.stays)")?.remove();

/** This phone's own choices. Private browsing may refuse to keep them. */
export const preference = {
  get(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {}
  },
};

/** Word the server's times in this phone's language and time zone. */
export function showTimes(within) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of within.querySelectorAll("time[data-seconds]"))
    put(time, new Date(time.dataset.seconds * 1000).toLocaleString([], style));
}
