// What the table has made of a sweep so far: labels for the live picture, a tally and a few words.

import { tag } from "../display/picture.js";
import { h, put, svg } from "../shared/dom.js";

const named = (kind, { label, sure }) => tag(kind, label) + (sure ? "" : "?");

/** The overlay is scaled as the video is, so both are drawn in the frame's own pixels. */
export function drawMarks(overlay, kind, { size, marks }) {
  const unit = Math.max(...size) / 36;
  overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  const look = ({ sure }) => ({ class: ["mark", sure ? "hit" : "unsure"] });
  const box = ({ box: [x, y, right, bottom] }) =>
    svg("rect", { class: "box", x, y, width: right - x, height: bottom - y, rx: unit / 4 });
  const label = (mark) => {
    const words = named(kind, mark);
    const [width, height] = [unit * (0.5 + 0.66 * words.length), unit * 1.3];
    const x = Math.max(width / 2, Math.min(size[0] - width / 2, mark.tag[0]));
    const y = Math.max(height / 2, Math.min(size[1] - height / 2, mark.tag[1] - unit / 3));
    const corner = { x: x - width / 2, y: y - height / 2 };
    return [
      svg("rect", { class: "tag", ...corner, width, height, rx: unit / 4 }),
      svg("text", { x, y: y + unit * 0.36, "font-size": unit, "text-anchor": "middle" }, words),
    ];
  };
  put(
    overlay,
    marks.map((mark) => svg("g", look(mark), box(mark))),
    marks.map((mark) => svg("g", look(mark), label(mark))),
  );
}

export const tally = (kind, { pieces }) =>
  pieces.map((piece) =>
    h(
      "li",
      {
        class: [!piece.sure && "unsure", /^hunger-|[HD]$/.test(piece.label) && "red"],
        "data-counted": piece.label,
      },
      named(kind, piece),
    ),
  );

export function advice(kind, { status, count, wanted }) {
  const [one, many] = kind === "cards" ? ["card", "cards"] : ["die", "dice"];
  if (!count && status !== "blurred") return `Point the camera at the ${many}.`;
  const number = wanted ? `${count} of ${wanted}` : count;
  const words = {
    blurred: "The picture is blurred. Move more slowly.",
    moving: "Waiting for the dice to lie still.",
    short: "Move along to the rest.",
    over: "That is too many. Start again, or tap Done and put it right.",
    open: "Tap Done when that is all of them.",
    unsure: "Move closer to those with a question mark.",
  };
  const counted = count ? `${number} ${(wanted ?? count) === 1 ? one : many}. ` : "";
  return counted + (words[status] ?? "Hold still…");
}
