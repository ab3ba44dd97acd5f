// The fields of prompts and options (see companion/rules/engine/inputs.py), except cards and dice.
// Each gives {element, value()}, where value() is undefined until the field is answered.

import { button, h, icon, newId, put } from "../shared/dom.js";
import { face, namedFace, RANKS, SUITS } from "../display/faces.js";
import { noteRedrawn } from "../shared/taps.js";
import { typedClaim } from "./typed-claim.js";

function framed(field, hideLabel, ...content) {
  const id = newId();
  return h(
    "div",
    { class: "field", role: "group", "aria-labelledby": id, "data-field": field.name },
    h("div", { id, class: hideLabel ? "unseen" : "label" }, field.label),
    content,
    field.hint && h("p", { class: "hint" }, field.hint),
  );
}

function optionButtons(options, pressed, pick) {
  const longest = Math.max(...options.map((o) => (o.face ? 0 : o.label.length)));
  const explained = options.some((o) => o.hint && !o.children);
  const short = options.every((o) => o.face || /^([A-Z]|\d{1,3})$/.test(o.label));
  const scored = explained && longest <= 15 && options.every((o) => o.hint?.length <= 4);
  const width = scored ? "scored" :
    explained || longest > 20 ? "wide" : longest > 15 ? "half" : short ? "keys" : "third";
  const one = (option) =>
    button(
      {
        class: option.face && !longest && "bare",
        disabled: option.disabled,
        "aria-label": option.face && option.label,
        "aria-pressed": pressed && String(pressed(option)),
        "data-value": option.value,
        onclick: () => pick(option),
      },
      option.face ? namedFace(option.face, { tile: true }) : h("bdi", {}, option.label),
      option.hint && !option.children && h("small", {}, option.hint),
    );
  return h("div", { class: ["options", width] }, options.map(one));
}

function pathTo(options, value) {
  for (const option of options) {
    const rest = option.children ? pathTo(option.children, value) : option.value === value && [];
    if (rest) return [option, ...rest];
  }
  return null;
}

function choice(field, { changed, alone, hideLabel }) {
  const box = h("div", { class: "stack tight" });
  const nested = field.options.some((option) => option.children);
  let value = field.default ?? undefined;
  const typed = field.typed && value ? [{ label: value }] : [];
  let trail = nested && !alone ? (pathTo(field.options, value) ?? typed) : [];

  function pick(option) {
    if (option.children || (nested && !alone)) trail = [...trail, option];
    if (nested) noteRedrawn();
    value = option.children ? undefined : option.value;
    draw();
    if (!option.children) changed();
  }

  function back() {
    trail = trail.at(-1).children ? trail.slice(0, -1) : [];
    value = undefined;
    noteRedrawn();
    draw();
  }

  function typeIn() {
    const accept = (claim) => {
      value = claim;
      if (!alone) ((trail = [{ label: claim }]), draw());
      changed();
    };
    put(box, typedClaim(field.label, { accept, cancel: draw }));
    box.querySelector("input").focus();
  }

  function draw() {
    const at = trail.at(-1);
    const options = at ? at.children : field.options;
    const shown =
      options && optionButtons(options, !alone && !nested && ((o) => o.value === value), pick);
    const focused = box.contains(document.activeElement);
    put(
      box,
      at &&
        button(
          { class: ["trail", !options && "chosen"], onclick: back },
          options && icon("back"),
          h("b", {}, trail.map((option) => option.label).join(" · ")),
          h("span", {}, options ? at.hint : "Change"),
        ),
      shown,
      field.typed && !at && button({ class: "quiet type-in", onclick: typeIn }, "Type it"),
    );
    if (focused)
      (box.querySelector("[aria-pressed=true]") ?? box.querySelector("button")).focus({
        preventScroll: true,
      });
  }

  draw();
  return { element: framed(field, hideLabel, box), value: () => value };
}

function several(field, { changed, hideLabel }) {
  const picked = new Set(field.default);
  const buttons = optionButtons(
    field.options,
    (o) => picked.has(o.value),
    (option) => {
      if (!picked.delete(option.value)) picked.add(option.value);
      if (picked.size > (field.most ?? Infinity)) picked.delete([...picked][0]);
      for (const each of buttons.children)
        each.setAttribute("aria-pressed", picked.has(each.dataset.value));
      changed();
    },
  );
  return { element: framed(field, hideLabel, buttons), value: () => [...picked] };
}

function number(field, { changed }) {
  const { least = 0, most = 1e9 } = field;
  const id = newId();
  const input = h("input", {
    id,
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 11,
    value: field.default,
    placeholder: field.optional && (field.blank ?? "none"),
    onchange: changed,
    onfocus: selectDigits,
    onclick: selectDigits,
  });
  /** Typing replaces the number, and leaves a sign that ± has set. */
  function selectDigits() {
    input.setSelectionRange(Number(input.value.startsWith("-")), input.value.length);
  }
  function value() {
    const typed = input.value.trim().replace("−", "-");
    if (!typed) return field.optional ? null : undefined;
    return /^[-+]?\d+$/.test(typed) ? Number(typed) : typed; // the table words the refusal
  }
  const set = (next) => ((input.value = next), changed());
  function step(by) {
    const next = (Number(value()) || 0) + by;
    set(field.optional && by < 0 && next < least ? "" : Math.min(most, Math.max(least, next)));
  }
  const flip = () => set(input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`);
  const key = (sign, name, onclick) =>
    button({ "aria-label": `${field.label}: ${name}`, onclick }, sign);
  const element = h(
    "div",
    { class: "field line", "data-field": field.name },
    h("label", { for: id }, h("bdi", {}, field.label), field.hint && h("small", {}, field.hint)),
    h(
      "div",
      { class: ["stepper", most > 999 && "long"] },
      least < 0 && key("±", "change the sign", flip), // a phone's number pad may have no minus
      key("−", "less", () => step(-1)),
      input,
      key("+", "more", () => step(1)),
    ),
  );
  return { element, value };
}

function toggle(field, { changed }) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked: field.default,
    onchange: changed,
  });
  const words = h("span", {}, field.label, field.hint && h("small", {}, field.hint));
  const element = h("label", { class: "field line", "data-field": field.name }, words, input);
  return { element, value: () => input.checked };
}

function lines(field, { changed, hideLabel }) {
  const attributes = { maxlength: 2000, rows: 7, spellcheck: "false", "aria-label": field.label };
  const area = h("textarea", { onchange: changed, ...attributes }, field.default ?? "");
  return { element: framed(field, hideLabel, area), value: () => area.value };
}

function words(field, { changed, hideLabel }) {
  if (field.lines) return lines(field, { changed, hideLabel });
  const attributes = { maxlength: 200, value: field.default, "aria-label": field.label };
  const options = field.suggestions?.map((value) => h("option", { value }));
  const list = options && h("datalist", { id: newId() }, options);
  const input = h("input", { type: "text", list: list?.id, onchange: changed, ...attributes });
  return { element: framed(field, hideLabel, input, list), value: () => input.value };
}

function subset(field, { changed, hideLabel }) {
  const available = new Set(field.available);
  const picked = new Set((field.default ?? []).filter((label) => available.has(label)));
  const count = h("p", { class: "hint", "aria-live": "polite" });
  const keys = [];

  /** A button that takes all of `labels` in, or out if they are all in. */
  function key(name, labels, content, className = "bare") {
    const left = labels.filter((label) => available.has(label));
    const all = () => left.length > 0 && left.every((label) => picked.has(label));
    const flip = () => {
      const remove = all();
      for (const label of left) picked[remove ? "delete" : "add"](label);
      refresh();
      changed();
    };
    const element = button(
      { class: className, disabled: !left.length, "data-value": name, onclick: flip },
      content,
    );
    keys.push(() => element.setAttribute("aria-pressed", all()));
    return element;
  }
  function refresh() {
    for (const update of keys) update();
    put(count, `${picked.size} of the ${available.size} cards left`);
  }

  const suits = Object.keys(SUITS);
  const tile = (label) => face("cards", label, { tile: true });
  const clear = () => (picked.clear(), refresh(), changed());
  const element = framed(
    field,
    hideLabel,
    h(
      "div",
      { class: "palette subset" },
      suits.map((suit) =>
        key(
          suit,
          RANKS.map((rank) => rank + suit),
          tile(suit),
        ),
      ),
      key("all", field.available, "All", ""),
      button({ class: "double", onclick: clear }, "None"),
      RANKS.map((rank) =>
        key(
          rank,
          suits.map((suit) => rank + suit),
          tile(rank),
        ),
      ),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Single cards"),
      h(
        "div",
        { class: "palette subset" },
        suits.map((suit) => [
          RANKS.map((r) => key(r + suit, [r + suit], tile(r + suit))),
          h("span"),
        ]),
      ),
    ),
    count,
  );
  refresh();
  return { element, value: () => [...picked] };
}

const FIELDS = { choice, several, number, toggle, words, subset };

/** `alone` is set when answering this field sends the form. */
export const drawField = (
  field,
  { changed = () => {}, alone = false, hideLabel = false } = {},
) => ({
  field,
  ...FIELDS[field.type](field, { changed, alone, hideLabel }),
});

export const valuesOf = (drawn) => Object.fromEntries(drawn.map((d) => [d.field.name, d.value()]));
