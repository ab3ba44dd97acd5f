// On every page of a phone that is filming: its small live picture, or why it has stopped.

import { $, button, h, put } from "../shared/dom.js";
import { follow, state } from "../shared/net.js";
import { filming } from "./filming.js";

const PAGE = "/camera/phone";
const picture = h("a", { id: "on-air", href: PAGE, "aria-label": "This phone is filming the table" });
const notice = h("div", { id: "off-air", role: "status" });
let dismissed, shown;

function draw() {
  const { status, problem } = filming;
  picture.hidden = status === "off";
  picture.dataset.status = status;
  const lost = state?.live.source === "phone" && state.camera.state === "lost";
  const wanted = status === "off" && lost && state.filming !== "another" && !$(".big-screen");
  const words = problem === dismissed ? "" : problem;
  const view = JSON.stringify([status, words, wanted]);
  if (view === shown) return; // or a button would vanish under a finger
  shown = view;
  const start = () => (isSecureContext ? filming.start() : location.assign(PAGE));
  put(
    notice,
    words && h("span", {}, `This phone is not filming. ${words}`),
    status === "trying" && button({ onclick: start }, "Start again"),
    wanted && button({ onclick: start }, "Film with this phone"),
    words && status === "off" && button({ onclick: () => ((dismissed = words), draw()) }, "OK"),
  );
}

if (location.pathname !== PAGE) {
  $("#notices").after(notice);
  ($(".top") ?? notice.parentElement).append(picture);
  filming.onChange(() => {
    if (filming.status !== "off" && !filming.video.isConnected) picture.append(filming.video);
    if (!filming.problem) dismissed = undefined;
    draw();
  });
  follow(draw);
}
