// A camera picture with what was read marked on it.

import { svg } from "../shared/dom.js";
import { shortName } from "./faces.js";

const TAGS = { blank: "–", success: "✓", critical: "★", skull: "☠", JOKER: "★" };

export function tag(kind, label) {
  const value = label.replace("hunger-", "");
  return TAGS[value] ?? shortName(kind, value);
}

/** The part of the picture that holds the pieces, with room to spot one missed. A tap shows it all. */
function crop([width, height], boxes) {
  if (!boxes.length) return [0, 0, width, height];
  const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
  const margin = Math.max(width / 20, Math.min(...boxes.map((box) => box[2] - box[0])));
  const [x, y] = [Math.max(0, edge(Math.min, 0) - margin), Math.max(0, edge(Math.min, 1) - margin)];
  const [right, bottom] = [edge(Math.max, 2) + margin, edge(Math.max, 3) + margin];
  return [x, y, Math.min(width, right) - x, Math.min(height, bottom) - y];
}

/** As large as reads well, and smaller where the tags of a fan would cover one another. */
function tagSize(side, tags) {
  const nearest = ([x, y], at) =>
    Math.min(...tags.map(([u, v], other) => (other === at ? side : Math.hypot(x - u, y - v))));
  const usual = tags.map(nearest).sort((a, b) => a - b)[Math.floor(tags.length / 3)] ?? side;
  return Math.max(side / 60, Math.min(side / 28, usual / 1.8));
}

/** A row's badge, under those of its pieces that are in this picture. */
function drawBadge(shot, { badge, faces }, pieces, size, [left, top, width, height]) {
  const boxes = pieces
    .filter(({ seen }) => faces.some(({ label }) => label === seen.label))
    .map(({ seen }) => (seen.source ?? "").split(":"))
    .flatMap(([id, index]) => (id === shot.id ? [shot.boxes[index]] : []));
  if (!boxes.length) return null;
  const wide = size * (1 + 0.62 * badge.length);
  const middle = boxes.reduce((sum, box) => sum + box[0] + box[2], 0) / boxes.length / 2;
  const x = Math.max(left, Math.min(left + width - wide, middle - wide / 2));
  const y = Math.min(top + height - 1.5 * size, Math.max(...boxes.map((box) => box[3])));
  return svg(
    "g",
    { class: "mark hit crown" },
    svg("rect", { class: "tag", x, y, width: wide, height: 1.5 * size, rx: 0.75 * size }),
    svg("text", { x: x + wide / 2, y: y + 1.1 * size, "font-size": size, "text-anchor": "middle" }, badge),
  );
}

/**
 * `pieces` are `{seen, mark, tap}`; those that came from this picture are boxed on it. The `rows`
 * of a verdict add their badges.
 */
export function markedPicture(shot, kind, pieces, rows = [], query = "") {
  const view = crop(shot.size, shot.boxes);
  const unit = tagSize(Math.max(view[2], view[3]), shot.tags);
  const [boxes, tags] = [[], []];
  for (const { seen, mark, tap } of pieces) {
    const [id, index] = (seen.source ?? "").split(":");
    if (id !== shot.id || !shot.boxes[index]) continue;
    const look = { class: ["mark", seen.sure === false ? "unsure" : mark, mark === "asked" && mark], onclick: tap };
    const [x, y, right, bottom] = shot.boxes[index];
    boxes.push(
      svg(
        "g",
        look,
        svg("rect", { class: "box", x, y, width: right - x, height: bottom - y, rx: unit / 4 }),
      ),
    );
    const words = tag(kind, seen.label) + (seen.sure === false ? "?" : "");
    const width = unit * (0.5 + 0.66 * words.length);
    const [across, down] = [
      shot.tags[index][0],
      Math.max(view[1] + unit, shot.tags[index][1] - unit / 3),
    ];
    const label = [
      svg("rect", {
        class: "tag",
        x: across - width / 2,
        y: down - unit * 0.65,
        width,
        height: unit * 1.3,
        rx: unit / 4,
      }),
      svg(
        "text",
        { x: across, y: down + unit * 0.36, "font-size": unit, "text-anchor": "middle" },
        words,
      ),
    ];
    tags.push(svg("g", look, label));
  }
  const [width, height] = shot.size;
  const whole = `0 0 ${width} ${height}`;
  const zoom = () =>
    picture.setAttribute(
      "viewBox",
      picture.getAttribute("viewBox") === whole ? view.join(" ") : whole,
    );
  const picture = svg(
    "svg",
    {
      class: "picture",
      viewBox: view.join(" "),
      role: "img",
      "aria-label": "The picture, with what was read marked",
    },
    svg("image", {
      href: `/api/pictures/${shot.id}${query}`,
      width,
      height,
      preserveAspectRatio: "none",
      onclick: zoom,
    }),
    boxes,
    tags,
    rows.map((row) => row.badge && drawBadge(shot, row, pieces, Math.max(view[2], view[3]) / 22, view)),
  );
  return picture;
}

/** Gives each label in turn the highlight that these rows give it, using each face once. */
export function markFinder(rows) {
  const faces = rows
    .flatMap((row) => row.faces)
    .filter(({ mark }) => mark === "hit" || mark === "bad");
  return (label) => {
    const at = faces.findIndex((each) => each.label === label);
    return at < 0 ? undefined : faces.splice(at, 1)[0].mark;
  };
}
