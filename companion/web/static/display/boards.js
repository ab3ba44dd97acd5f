// Two ways of keeping score that any game can show: a score sheet and a peg board.

import { button, h, svg, times } from "../shared/dom.js";

export function drawScoreSheet({ names, lines, current }, { send } = {}) {
  const look = (at) => ({ class: at === current && "current" });
  const box = ({ text, tap }, label) => {
    if (!tap) return text;
    if (!send) return h("span", { class: "open" }, text);
    const attributes = { class: "bare open", "aria-label": `${label}: ${text}`, "data-tap": tap.action };
    return button({ ...attributes, onclick: () => send(tap, label) }, text);
  };
  const line = ({ label, boxes, total }) =>
    h(
      "tr",
      { class: total && "total", "data-line": label },
      h("th", { scope: "row" }, label),
      boxes.map((each, at) => h("td", look(at), box(each, label))),
    );
  const heads = names.map((name, at) => h("th", { scope: "col", ...look(at) }, h("bdi", {}, name)));
  const element = h(
    "div",
    { class: "table-box score-sheet", tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, lines.map(line))),
  );
  // With many players, the one whose turn it is may lie off to the side.
  requestAnimationFrame(() => {
    const head = heads[current];
    if (head) element.scrollLeft = head.offsetLeft + head.offsetWidth - element.clientWidth;
  });
  return element;
}

const STREET = 30;
const STEP = 10;
const LANE = 11;
const GAP = 9;

/** Streets run left to right, one under another. The last hole lies past the end of the last. */
export function drawPegBoard({ holes, lanes }) {
  const streets = Math.max(1, Math.ceil((holes - 1) / STREET));
  const depth = lanes.length * LANE + GAP;
  const place = (hole, lane) => {
    const street = Math.max(0, Math.min(streets - 1, Math.floor((hole - 1) / STREET)));
    const along = hole - street * STREET;
    const gaps = Math.floor((along + 4) / 5) * 5;
    return { cx: STEP + along * STEP + gaps, cy: GAP + 2 + street * depth + lane * LANE };
  };
  const within = (hole) => Math.max(0, Math.min(holes, hole));
  const lane = ({ front, back = 0 }, at) =>
    svg(
      "g",
      { class: `lane-${at % 4}` },
      times(holes, (n) => svg("circle", { class: "hole", r: 1.7, ...place(n + 1, at) })),
      svg("circle", { class: "back", r: 3.4, ...place(within(back), at) }),
      svg("circle", { class: "front", r: 4.9, ...place(within(front), at) }),
    );
  const size = `0 0 ${(STREET + 3) * STEP + 35} ${streets * depth + 2}`;
  return h(
    "div",
    { class: "peg-board" },
    h(
      "ul",
      { "aria-label": `Scores, to ${holes}` },
      lanes.map(({ name, front }, at) =>
        h("li", { class: `lane-${at % 4}` }, h("bdi", {}, name), " ", h("b", {}, front)),
      ),
    ),
    svg("svg", { viewBox: size, "aria-hidden": "true" }, lanes.map(lane)),
  );
}
