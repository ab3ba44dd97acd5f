// Dragging zones onto the camera's picture.

import { $, button, h, icon, put } from "../shared/dom.js";
import { attempt, change } from "../shared/net.js";

const ROLES = { board: "Board", tray: "Dice tray", ignore: "Leave out" };
const SMALLEST = 0.03;
const view = $("#view");
const pens = [
  ...JSON.parse($("#camera").dataset.names).map((player) => ({ role: "player", player })),
  ...Object.keys(ROLES).map((role) => ({ role })),
];
let areas = [];
let enabled = false;
let pen, start, sketch, drawnAs;

const nameOf = ({ role, player }) => player ?? ROLES[role];
const save = (next) => attempt(change("/api/camera/watching", { areas: next }));

/** Places an element by a box in shares of the picture. */
export const boxStyle = ([x1, y1, x2, y2]) => ({
  "--x": `${100 * x1}%`,
  "--y": `${100 * y1}%`,
  "--width": `${100 * (x2 - x1)}%`,
  "--height": `${100 * (y2 - y1)}%`,
});

function drawBoxes() {
  put(
    $("#areas"),
    [...areas, sketch].map((area) => area && h("div", { class: "area", "data-role": area.role, ...boxStyle(area.box) }, h("b", {}, nameOf(area)))),
  );
}

function pick(next) {
  pen = next;
  sketch = start = undefined;
  if (pen) view.scrollIntoView({ block: "nearest" });
  draw();
}

function draw() {
  view.classList.toggle("drawing", Boolean(pen));
  const idle = "Pick one, then drag over the picture. “Leave out” is for the deck and discards. With no zones, cards are grouped by where they lie.";
  put($("#zone-hint"), pen ? `Now drag over the picture: ${nameOf(pen)}.` : idle);
  put(
    $("#pens"),
    pens.map((each) =>
      button({ "aria-pressed": String(each === pen), disabled: !enabled, onclick: () => pick(each === pen ? undefined : each) }, nameOf(each)),
    ),
  );
  put(
    $("#drawn"),
    areas.map((area) =>
      h(
        "li",
        {},
        h("bdi", {}, nameOf(area)),
        button({ class: "quiet", "aria-label": `Remove ${nameOf(area)}`, onclick: () => save(areas.filter((other) => other !== area)) }, icon("close")),
      ),
    ),
  );
  drawBoxes();
}

export function showAreas(next, live) {
  const signature = JSON.stringify([next, live]);
  if (signature === drawnAs) return;
  [areas, enabled, drawnAs] = [next, live, signature];
  if (live) draw();
  else pick(undefined);
}

$("#zones-right").onclick = () => save(areas);

function share({ clientX, clientY }) {
  const { left, top, width, height } = view.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((value) => Math.min(1, Math.max(0, value)));
}

view.addEventListener("pointerdown", (event) => {
  if (!pen) return;
  start = share(event);
  view.setPointerCapture(event.pointerId);
});
view.addEventListener("pointermove", (event) => {
  if (!start) return;
  const [x, y] = share(event);
  sketch = { ...pen, box: [Math.min(x, start[0]), Math.min(y, start[1]), Math.max(x, start[0]), Math.max(y, start[1])] };
  drawBoxes();
});
view.addEventListener("pointercancel", () => pick(pen));
view.addEventListener("pointerup", () => {
  if (!start) return;
  const made = sketch;
  if (!made || Math.min(made.box[2] - made.box[0], made.box[3] - made.box[1]) < SMALLEST) return pick(pen);
  // There may be several places to leave out, but each of the others is drawn once.
  const kept = areas.filter((area) => made.role === "ignore" || area.role !== made.role || area.player !== made.player);
  pick(undefined);
  save([...kept, made]);
});
