// Cards and dice, drawn as SVG from their labels.

import { svg } from "../shared/dom.js";

export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const RANK_NAMES = { J: "jack", Q: "queen", K: "king", A: "ace" };
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

// Each fills a box from -10 to 10. The club's lobes stand well apart, to tell it from the spade.
const SUIT_PATHS = {
  S: "M0-10C3-5 9-2 9 2.5a4.3 4.3 0 0 1-7.8 2.4Q1.6 8 3.6 10H-3.6Q-1.6 8-1.2 4.9A4.3 4.3 0 0 1-9 2.5C-9-2-3-5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.2a4.9 4.9 0 0 1 9.5-1.7a4.9 4.9 0 0 1 9.5 1.7C9.5 1 3 5 0 10Z",
  D: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  C: "M-1-1.9A4.1 4.1 0 1 1 1-1.9V.8L2 1A4.1 4.1 0 1 1 1.7 3.3L1 3Q1 8 3.6 10H-3.6Q-1 8-1 3L-1.7 3.3A4.1 4.1 0 1 1-2 1L-1 .8Z",
};
const sides = (...heights) =>
  heights.flatMap((y) => [
    [-1, y],
    [1, y],
  ]);
// prettier-ignore
const CARD_PIPS = {
  2: [[0, -1], [0, 1]],
  3: [[0, -1], [0, 0], [0, 1]],
  4: sides(-1, 1),
  5: [...sides(-1, 1), [0, 0]],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), [0, -0.5]],
  8: [...sides(-1, 0, 1), [0, -0.5], [0, 0.5]],
  9: [...sides(-1, -0.36, 0.36, 1), [0, 0]],
  10: [...sides(-1, -0.33, 0.33, 1), [0, -0.67], [0, 0.67]],
};
const HATS = {
  K: "M-9-9l-2-12 6 5 5-8 5 8 6-5-2 12Z",
  Q: "M-8-9l-3-8 5 2 1-5 5 4 5-4 1 5 5-2-3 8Z",
  J: "M-10-8q-1-9 9-9l9-7q1 6-3 8q5 2 5 8Z",
};
// prettier-ignore
const DIE_PIPS = {
  1: [[0, 0]],
  2: [[-1, 1], [1, -1]],
  3: [[-1, 1], [0, 0], [1, -1]],
  4: sides(-1, 1),
  5: [...sides(-1, 1), [0, 0]],
  6: sides(-1, 0, 1),
};
const ANKH = "M0-2C-9-11-4-16 0-16S9-11 0-2ZM0-2V15M-7 1H7";
const STARS =
  "M-12 3l1.5 3.5 3.5 1.5-3.5 1.5-1.5 3.5-1.5-3.5-3.5-1.5 3.5-1.5ZM12 3l1.5 3.5 3.5 1.5-3.5 1.5-1.5 3.5-1.5-3.5-3.5-1.5 3.5-1.5Z";
const FANGS = "M-15 3h8l-3 12ZM15 3h-8l3 12Z";
const SKULL =
  "M0-14c-14 0-14 15-7 19v7h3v-3h2.5v3h3v-3h2.5v3h3v-7c7-4 7-19-7-19ZM-4.5-6a3.2 3.2 0 1 1 0 6.4a3.2 3.2 0 1 1 0-6.4ZM4.5-6a3.2 3.2 0 1 1 0 6.4a3.2 3.2 0 1 1 0-6.4ZM0 1l2 4h-4Z";

const path = (d, className, transform) => svg("path", { d, class: className, transform });
const text = (x, y, size, words, more) =>
  svg("text", { x, y, "font-size": size, "text-anchor": "middle", ...more }, words);
const pip = (suit, x, y, size) =>
  path(SUIT_PATHS[suit], "ink", `translate(${x} ${y}) scale(${size / 20})`);

function split(label) {
  const suit = SUITS[label.at(-1)] ? label.at(-1) : "";
  return [suit ? label.slice(0, -1) : label, suit];
}

/** A label as it is read aloud: "ten of hearts" is "10 of hearts". */
export function faceName(kind, label) {
  if (label === "GAP") return "empty place";
  if (label === "BACK") return kind === "cards" ? "face-down card" : "die not yet rolled";
  if (kind !== "cards" || label === "JOKER") return label.toLowerCase().replace("-", " ");
  const [rank, suit] = split(label);
  return [RANK_NAMES[rank] ?? rank, SUITS[suit]].filter(Boolean).join(" of ");
}

/** A label as it is written: K♠. */
export function shortName(kind, label) {
  if (kind !== "cards" || label === "JOKER") return faceName(kind, label);
  const [rank, suit] = split(label);
  return rank + (SIGNS[suit] ?? "");
}

function court(rank, suit) {
  return svg(
    "g",
    { transform: "translate(39 47)" },
    svg("rect", { x: -16, y: -30, width: 32, height: 61, rx: 3, class: "frame" }),
    rank === "Q" && path("M-8-10q-6 12-3 20h22q3-8-3-20Z", "gold"),
    path("M-15 30v-11q0-9 10-11h10q10 2 10 11v11Z", "ink"),
    svg("ellipse", { cy: -2, rx: 7, ry: 9, class: "skin" }),
    rank === "K" && path("M-7 0q3 3 7 2q4 1 7-2q0 9-7 13q-7-4-7-13Z", "gold"),
    path("M-3.5-3h1.5M2-3h1.5", "line"),
    path(HATS[rank], rank === "J" ? "ink" : "gold"),
    path(SUIT_PATHS[suit], "paper", "translate(0 21.5) scale(.55)"),
  );
}

function cardArt(label, tile) {
  if (label === "JOKER") {
    const cap = svg(
      "g",
      { transform: tile ? "translate(30 30) scale(.95)" : "translate(30 50)" },
      path("M-14 10Q-15-5-23-2Q-18-16-6-4Q-6-14 0-20Q6-14 6-4Q18-16 23-2Q15-5 14 10Z", "ink"),
      path("M-15 11h30v6h-30Z", "gold"),
      [
        [-23, 1],
        [0, -21],
        [23, 1],
      ].map(([cx, cy]) => svg("circle", { cx, cy, r: 3.4, class: "gold" })),
    );
    return [!tile && text(30, 19, 14, "JOKER"), cap];
  }
  const [rank, suit] = split(label);
  const narrow = (width) =>
    rank === "10" && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  if (!suit) return text(30, tile ? 42 : 55, 36, rank);
  if (!rank) return pip(suit, 30, tile ? 30 : 42, 36);
  if (tile) return [text(18, 40, 29, rank, narrow(27)), pip(suit, 44, 30, 22)];
  const pips = CARD_PIPS[rank]?.map(([x, y]) =>
    pip(suit, 40 + x * 8.5, 46 + y * 26, rank > 6 ? 11.5 : 14),
  );
  return [
    text(13, 23, 23, rank, narrow(20)),
    pip(suit, 13, 36, 17),
    pips ?? (rank === "A" ? pip(suit, 37, 56, 36) : court(rank, suit)),
  ];
}

function card(label, tile) {
  const height = tile ? 60 : 84;
  const body = svg("rect", {
    x: 0.5,
    y: 0.5,
    width: 59,
    height: height - 1,
    rx: 6,
    class: "stock",
  });
  if (label === "GAP") return ["gap", height, body];
  if (label === "BACK") {
    const lattice = "M30 14 48 42 30 70 12 42ZM30 28l9 14-9 14-9-14Z";
    const panel = svg("rect", { x: 4, y: 4, width: 52, height: height - 8, rx: 3, class: "ink" });
    return ["back", height, [body, panel, !tile && path(lattice, "trim")]];
  }
  const colour = label === "JOKER" ? "wild" : /[HD]$/.test(label) && "red";
  return [colour, height, [body, cardArt(label, tile)]];
}

function dieArt(kind, value) {
  if (value === "BACK") return text(0, 10, 28, "?");
  if (kind === "d6") {
    return DIE_PIPS[value]?.map(([x, y]) =>
      svg("circle", { cx: x * 14, cy: y * 14, r: 5.4, class: "ink" }),
    );
  }
  return kind === "d10" && text(0, 10, 27, value + (value === "6" || value === "9" ? "." : ""));
}

function die(kind, label) {
  const hunger = label.startsWith("hunger-");
  const value = label.replace("hunger-", "");
  const body =
    kind === "d6"
      ? svg("rect", { x: -28, y: -28, width: 56, height: 56, rx: 12, class: "stock" })
      : path("M0-29 28-11V12L0 29-28 12V-11Z", "stock");
  const art = [
    hunger && path("M0-24.5 24-9V10L0 24.5-24 10V-9Z", "trim"), // told apart without colour
    dieArt(kind, value),
    (value === "success" || value === "critical") && path(ANKH, "line"),
    value === "critical" && path(hunger ? FANGS : STARS, "ink"),
    value === "skull" && svg("path", { d: SKULL, class: "ink", "fill-rule": "evenodd" }),
  ];
  const look = label === "GAP" ? "gap" : hunger ? "hunger" : kind !== "d6" && "black";
  return [look, 60, svg("g", { transform: "translate(30 30)" }, body, label !== "GAP" && art)];
}

/** One card or die. A `tile` is a square card with only its index, for a picker. */
export function face(kind, label, { tile = false } = {}) {
  const [look, height, art] = kind === "cards" ? card(label, tile) : die(kind, label);
  const className = ["face", kind === "cards" ? "card" : "die", look];
  const attributes = {
    viewBox: `0 0 60 ${height}`,
    role: "img",
    "aria-label": faceName(kind, label),
  };
  return svg("svg", { class: className, ...attributes }, art);
}

/** The face that an option or an emblem names: `KS`, `d6:4`, `v5:success`. */
export function namedFace(name, options) {
  const [kind, label] = name.includes(":") ? name.split(":") : ["cards", name];
  return face(kind, label, options);
}
