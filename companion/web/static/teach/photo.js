// Taking a picture to teach from, and pointing at things in it.

import { button, h, icon, put, svg } from "../shared/dom.js";
import { api, follow, state } from "../shared/net.js";
import { tag } from "../display/picture.js";

const cameraIsOn = () => state?.camera.state === "live" && state.you.may_watch;
follow(() => {
  for (const each of document.querySelectorAll("[data-table-camera]")) each.hidden = !cameraIsOn();
});

/** One screen of a flow. While its request runs it is locked, and a refusal is shown in it. */
export function screen(page, title, content, actions) {
  const heading = h("h2", { tabindex: -1 }, title);
  put(
    page,
    h("section", { class: "stack tight" }, heading, content),
    h(
      "div",
      { class: "dock pinned stack tight" },
      h("p", { class: "problem", role: "alert" }),
      actions,
    ),
  );
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

export const complain = (page, message) => put(page.querySelector(".dock .problem"), message);

/** Run a request for a screen. Gives nothing if it fails, or if the screen has been left. */
export async function working(page, request) {
  const shown = page.firstChild;
  complain(page, "");
  page.inert = true;
  try {
    const answer = await request();
    return shown.isConnected ? answer : undefined;
  } catch (error) {
    if (shown.isConnected) complain(page, error.message);
  } finally {
    page.inert = false;
  }
}

/** The buttons that get a picture read, by this phone or the table's camera. */
export function photoButtons(page, kind, then, words = "Take a photo") {
  const read = async (source, photo) => {
    const answer = await working(page, () =>
      api(`/api/teaching/${source}?kind=${kind}`, photo, { method: "POST" }),
    );
    file.value = "";
    if (answer) then(answer);
  };
  const file = h("input", {
    type: "file",
    accept: "image/*",
    hidden: true,
    onchange: () => file.files[0] && read("photo", file.files[0]),
  });
  const choose = (fresh) => () => {
    if (fresh) file.setAttribute("capture", "environment");
    else file.removeAttribute("capture");
    file.click();
  };
  return h(
    "div",
    { class: "buttons" },
    button({ class: "primary", onclick: choose(true) }, icon("photo"), words),
    button(
      { "data-table-camera": true, hidden: !cameraIsOn(), onclick: () => read("camera") },
      icon("camera"),
      "Camera",
    ),
    button(
      { class: "square", "aria-label": "Choose a saved photo", onclick: choose(false) },
      icon("gallery"),
    ),
    file,
  );
}

function place(picture, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    picture.getScreenCTM().inverse(),
  );
  return [x, y];
}

function frame({ id, size: [width, height] }, label, ...marks) {
  return svg(
    "svg",
    { class: "picture", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label },
    svg("image", { href: `/api/pictures/${id}`, width, height, preserveAspectRatio: "none" }),
    marks,
  );
}

/** The whole picture, with a tag on each piece. `missed` gets a tap that is on none of them. */
export function taggedPicture(shot, kind, pieces, tapped, missed) {
  const unit = Math.max(...shot.size) / 24;
  const mark = ({ label, sure, changed, dropped }, at) => {
    if (dropped) return null;
    const [left, top, right, bottom] = shot.boxes[at];
    const words = (label ? tag(kind, label) : "") + (sure || changed ? "" : "?");
    const width = unit * (0.5 + 0.66 * words.length);
    const [x, y] = [shot.tags[at][0], Math.max(unit, shot.tags[at][1] - unit / 3)];
    return svg(
      "g",
      {
        class: ["mark", changed ? "hit" : !sure && "unsure"],
        onclick: (event) => (event.stopPropagation(), tapped(at)),
      },
      svg("rect", {
        class: "box",
        x: left,
        y: top,
        width: right - left,
        height: bottom - top,
        rx: unit / 4,
      }),
      svg("rect", {
        class: "tag",
        x: x - width / 2,
        y: y - unit * 0.65,
        width,
        height: unit * 1.3,
        rx: unit / 4,
      }),
      svg("text", { x, y: y + unit * 0.36, "font-size": unit, "text-anchor": "middle" }, words),
    );
  };
  const picture = frame(shot, "The picture, with what was read marked", pieces.map(mark));
  if (missed) picture.addEventListener("click", (event) => missed(place(picture, event)));
  return picture;
}

/** The picture with four corners to drag, which are changed in place. A tap elsewhere calls `tapped`. */
export function outlinedPicture(shot, corners, tapped) {
  const unit = Math.max(...shot.size) / 50;
  const outline = svg("polygon", { class: "outline" });
  const handles = corners.map((_, at) => {
    const handle = svg("circle", {
      class: "handle",
      r: unit,
      "stroke-width": 2.5 * unit,
      tabindex: 0,
      role: "button",
      "aria-label": `Corner ${at + 1}: move it with the arrow keys`,
    });
    const moveTo = (point) => (
      (corners[at] = point.map((value, axis) => Math.min(Math.max(value, 0), shot.size[axis]))),
      draw()
    );
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener(
      "pointermove",
      (event) => handle.hasPointerCapture(event.pointerId) && moveTo(place(picture, event)),
    );
    handle.addEventListener("click", (event) => event.stopPropagation());
    // Browsers ignore touch-action on the shapes inside an SVG, and would scroll the page instead.
    handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    handle.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
        event.key
      ];
      if (step)
        (event.preventDefault(),
          moveTo(corners[at].map((value, axis) => value + (step[axis] * unit) / 2)));
    });
    return handle;
  });
  const draw = () => {
    outline.setAttribute("points", corners.join(" "));
    handles.forEach((handle, at) =>
      ["cx", "cy"].forEach((name, axis) => handle.setAttribute(name, corners[at][axis])),
    );
  };
  const picture = frame(shot, "The picture, with the card outlined", outline, handles);
  picture.addEventListener("click", (event) => tapped(place(picture, event)));
  draw();
  return picture;
}
