// What every page does: draw the faces and blocks in its markup, and show what has been lost.

import { drawBlocks } from "../display/blocks.js";
import { $, h, put, showTimes, toast } from "./dom.js";
import { namedFace } from "../display/faces.js";
import { follow, state, watchConnection } from "./net.js";
import "./news.js";
import "./outbox.js";

for (const holder of document.querySelectorAll("[data-faces]")) {
  put(
    holder,
    JSON.parse(holder.dataset.faces).map((name) => namedFace(name)),
  );
}
for (const holder of document.querySelectorAll("[data-blocks]")) {
  put(holder, drawBlocks(JSON.parse(holder.dataset.blocks)));
}
showTimes(document);

const MOVED = "The camera has moved, so its zones are not used. ";

let connected = true;
let shown;

function drawNotices() {
  const camera =
    state?.camera.state === "lost" && `The camera is lost. ${state.camera.detail} Play on by taps.`;
  const demo =
    state?.demo && location.pathname === "/play" && "Demo: “Read table” reads a drawn table.";
  const moved = state?.live.zones_lost && state.camera.state === "live" && MOVED;
  const notice = connected
    ? camera || state?.live.trouble || moved || demo
    : "The table cannot be reached. Trying again…";
  const link = notice === MOVED && location.pathname !== "/camera" && h("a", { href: "/camera" }, "Check the zones");
  if (notice !== shown) put($("#notices"), notice && h("p", { class: "notice" }, notice, link));
  // The notice is at the top of the page, which may be scrolled out of sight.
  if (camera && !shown && scrollY > 0) toast(camera, { tone: "warn" });
  shown = notice;
}

follow(drawNotices);
watchConnection((now) => ((connected = now), drawNotices()));
