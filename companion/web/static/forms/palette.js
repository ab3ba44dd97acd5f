// The keys that a card or a die is picked with.

import { button, h } from "../shared/dom.js";
import { face, RANKS, SUITS } from "../display/faces.js";

const DECK = Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit));
const ALL = {
  cards: [...DECK.flat(), "JOKER"],
  d6: ["1", "2", "3", "4", "5", "6"],
  d10: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
  v5: [
    "blank",
    "success",
    "critical",
    "hunger-blank",
    "hunger-success",
    "hunger-critical",
    "hunger-skull",
  ],
};

/** A key for each label that `field` offers. */
export function palette(field, pick, { current } = {}) {
  const { kind } = field;
  const offered = field.labels ?? ALL[kind];
  const key = (label) =>
    button(
      {
        class: ["bare", label === current && "current"],
        disabled: !offered.includes(label),
        "data-label": label,
        onclick: () => pick(label),
      },
      face(kind, label, { tile: true }),
    );
  if (kind !== "cards") {
    const labels = [...new Set(offered)];
    return h(
      "div",
      { class: "palette", "--columns": labels.length > 7 ? 5 : Math.max(6, labels.length) },
      labels.map(key),
    );
  }
  const corner = (row) => (row === 3 && offered.includes("JOKER") ? key("JOKER") : h("span"));
  return h(
    "div",
    { class: "palette" },
    DECK.map((suit, row) => [suit.map(key), corner(row)]),
  );
}

/** Fade the keys of cards that are all on the table already. They can still be tapped. */
export function fadeUsed(keys, field, pieces) {
  for (const key of field.kind === "cards" ? keys.querySelectorAll("button:not(.current)") : []) {
    const { label } = key.dataset;
    const copies = (field.labels ?? ALL.cards).filter((each) => each === label).length;
    const used = pieces.filter((piece) => piece.label === label).length;
    key.classList.toggle("spent", label !== "JOKER" && used >= copies);
  }
  return keys;
}
