// The display blocks that games describe themselves with (see companion/rules/engine/display.py).

import { button, h, times } from "../shared/dom.js";
import { drawPegBoard, drawScoreSheet } from "./boards.js";
import { drawClock } from "./clock.js";
import { face, faceName, shortName } from "./faces.js";

const MOST_DRAWN = 12; // more chips than this are shown as a number
const MARK_NAMES = { hit: "counts", bad: "at fault", missing: "missing" };

/** A face with its highlight and the words under it. */
export function markedFace(kind, { label, mark, stands_for: standsFor, note }) {
  const words = [standsFor && `as ${shortName(kind, standsFor)}`, note].filter(Boolean).join(", ");
  return h(
    "span",
    { class: ["piece", mark], "data-label": label },
    face(kind, label),
    MARK_NAMES[mark] && h("span", { class: "unseen" }, MARK_NAMES[mark]),
    words && h("small", {}, words),
  );
}

/** A track whose boxes are buttons. A tap on the last full one empties it. */
function trackBoxes({ label, value, limit, tap }, send) {
  const box = (at) => {
    const level = at + 1 === value ? at : at + 1;
    const onclick = () => send({ ...tap, values: { ...tap.values, level } }, label);
    return button(
      { class: "bare", "aria-label": `${label} ${level}`, "data-level": level, onclick },
      h("i", { class: at >= value && "empty" }),
    );
  };
  return h("span", { class: "tokens boxes" }, times(limit, box));
}

function counter({ label, value, style = "number", limit, tap }, send) {
  const drawn = style !== "number" && Math.max(value, style === "track" ? limit : 0) <= MOST_DRAWN;
  const places = style === "track" || (style === "chips" && limit <= MOST_DRAWN) ? limit : 0;
  const tokens = times(Math.max(value, places ?? 0), (i) =>
    h("i", { class: i >= value && "empty" }),
  );
  return h(
    "div",
    { class: ["counter", `counter-${style}`], "data-counter": label, "data-value": value },
    h("span", { class: "figure" }, h("b", {}, value), " ", label),
    tap && send
      ? trackBoxes({ label, value, limit, tap }, send)
      : drawn && h("span", { class: "tokens", "aria-hidden": "true" }, tokens),
  );
}

function player({ seat, name, counters = [], note, cards = [], out }, { turn = [], you, send }) {
  const toPlay = turn.includes(seat);
  const brief = note && note.length + name.length < (seat === you ? 10 : 15);
  return h(
    "li",
    {
      class: ["player", toPlay && "turn", out && "out"],
      "data-seat": seat,
      "aria-current": toPlay && "true",
    },
    h(
      "div",
      { class: "name" },
      h("bdi", {}, name),
      seat === you && h("span", { class: "badge" }, "you"),
      out && note?.toLowerCase() !== "out" && h("span", { class: "badge" }, "out"),
      brief && h("span", { class: "note" }, note),
    ),
    counters.map((each) => counter(each, send)),
    cards.length > 0 &&
      h(
        "div",
        { class: "pieces small" },
        cards.map((c) => markedFace("cards", c)),
      ),
    note && !brief && h("p", { class: "note" }, note),
  );
}

export const rowHeading = (label, note) =>
  (label || note) &&
  h("div", { class: "row-head" }, h("b", {}, label), note && h("span", {}, note));

export const piecesBox = (count, columns, children) =>
  h(
    "div",
    { class: ["pieces", columns && "grid", count > 14 && "small"], "--columns": columns },
    children,
  );

const cells = (row, tag) =>
  h(
    "tr",
    {},
    row.map((cell, i) => (i ? h(tag, {}, cell) : h(cell ? "th" : "td", {}, cell))),
  );

/** A line of a sheet that a tap changes. Its first cell is a button, for the keyboard. */
function editableCells([head, ...rest], edit) {
  const key = button({ class: "bare", "aria-label": `Change ${head}` }, head);
  const line = cells([key, ...rest], "td");
  line.className = "editable";
  line.addEventListener("click", edit);
  return line;
}

/** A face that a tap puts right, if `fix` is given and it stands for a piece on the table. */
function fixableFace(kind, shown, fix) {
  const { label, mark } = shown;
  if (!fix || mark === "missing" || ["BACK", "GAP"].includes(label)) return markedFace(kind, shown);
  const words = `Change the ${faceName(kind, label)}`;
  return button(
    { class: "bare", "aria-label": words, "data-piece": label, onclick: () => fix(label) },
    markedFace(kind, shown),
  );
}

const DRAW = {
  players: (block, context) =>
    h(
      "ul",
      { class: "players", "aria-label": "Players" },
      block.players.map((p) => player(p, context)),
    ),

  row: ({ label, faces, kind = "cards", columns, note, tone, seat }, { fix } = {}) =>
    h(
      "div",
      { class: ["felt", tone] },
      rowHeading(label, note),
      piecesBox(
        faces.length,
        columns,
        faces.map((each) => fixableFace(kind, each, fix?.({ faces, seat }))),
      ),
    ),

  banner: ({ text, detail, tone }) =>
    h(
      "div",
      { class: ["banner", tone, text.length > 26 && "long"] },
      h("strong", {}, text),
      detail && h("p", {}, detail),
    ),

  figures: ({ figures }) =>
    h(
      "div",
      { class: "figures" },
      figures.map(([value, label]) => h("p", {}, h("b", {}, value), " ", label)),
    ),

  text: ({ text, tone }) => h("p", { class: ["text", tone] }, text),

  grid: ({ label, header, rows, footer, subjects = [] }, { editSubject } = {}) =>
    h(
      "div",
      { class: "table-box", tabindex: 0, role: "group", "aria-label": label || "Table" },
      h(
        "table",
        {},
        label && h("caption", {}, label),
        header.length > 0 &&
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              header.map((c) => h(c ? "th" : "td", {}, c)),
            ),
          ),
        h(
          "tbody",
          {},
          rows.map((row, at) =>
            editSubject && subjects[at]
              ? editableCells(row, () => editSubject(subjects[at]))
              : cells(row, "td"),
          ),
        ),
        footer && h("tfoot", {}, cells(footer, "td")),
      ),
    ),

  steps: ({ label, steps, current }) =>
    h(
      "div",
      { class: "panel" },
      rowHeading(label),
      h(
        "ol",
        { class: "steps" },
        steps.map((step, i) =>
          h("li", { class: i < current && "done", "aria-current": i === current && "step" }, step),
        ),
      ),
    ),

  keys: ({ label, keys }, { send } = {}) => {
    const key = ({ label: words, tap, pressed }) =>
      button(
        {
          "aria-pressed": pressed && "true",
          "data-tap": tap.action,
          disabled: !send,
          onclick: () => send(tap, label || words),
        },
        h("bdi", {}, words),
      );
    return h(
      "div",
      { class: "key-row", role: "group", "aria-label": label || "Choices" },
      label && h("b", {}, label),
      h("div", { class: "chips" }, keys.map(key)),
    );
  },

  tracks: ({ counters }, { send } = {}) =>
    h(
      "div",
      { class: "tracks" },
      counters.map((each) => counter(each, send)),
    ),

  clock: drawClock,
  scoresheet: drawScoreSheet,
  pegboard: drawPegBoard,

  group: ({ label, blocks, folded }, context) => {
    // A tray of pieces that can be corrected is never folded away.
    if (blocks.length === 1 && context.instead?.has(blocks[0]))
      return context.instead.get(blocks[0]);
    const inside = h("div", { class: "stack tight" }, drawBlocks(blocks, context));
    if (!folded) return h("div", { class: "stack tight" }, rowHeading(label), inside);
    const remember = (event) => unfolded[event.target.open ? "add" : "delete"](label);
    return h(
      "details",
      { open: unfolded.has(label), ontoggle: remember },
      h("summary", {}, label),
      inside,
    );
  },
};
const unfolded = new Set();

/**
 * `context` may hold `turn` (seats), `you` (a seat), `instead` (a Map of block to element),
 * `send(tap, label)` to make a move, and what `fixing` in play/editing.js gives.
 */
export function drawBlocks(blocks = [], context = {}) {
  const drawn = [];
  let rows = null; // rows that follow one another lie side by side where they fit
  for (const block of blocks) {
    const element = context.instead?.get(block) ?? DRAW[block.type](block, context);
    if (block.type !== "row") rows = null;
    else if (!rows) drawn.push((rows = h("div", { class: "group" })));
    if (rows) rows.append(element);
    else drawn.push(element);
  }
  return drawn;
}

export const drawBanner = DRAW.banner;

/** Every row among these blocks, at any depth. */
export const rowsOf = (blocks = []) =>
  blocks.flatMap((block) => (block.type === "row" ? [block] : rowsOf(block.blocks)));

/** An earlier verdict in one line, which opens to show its evidence. */
export function drawEarlierVerdict({ verdict: { text, detail, tone }, evidence }, context) {
  const words = ["Last verdict: ", h("b", {}, text), ". ", detail];
  const look = { class: ["earlier", "text", tone] };
  if (!evidence) return h("p", look, words);
  const inside = h("div", { class: "stack tight" }, drawBlocks(evidence, context));
  return h("details", look, h("summary", {}, words), inside);
}
