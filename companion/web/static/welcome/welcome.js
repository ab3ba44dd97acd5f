// The host's first run: pick a camera, see a card read, and see the first phone join.

import { showPicture, whileLive } from "../camera/preview.js";
import { face } from "../display/faces.js";
import { $, button, put } from "../shared/dom.js";
import { api, attempt, change, follow, state } from "../shared/net.js";

const PATIENCE = 45_000;
const done = new Set();
let picked = false;
let listedFor;

function mark(step, isDone, words) {
  done[isDone ? "add" : "delete"](step);
  $(`#step-${step}`).classList.toggle("done", isDone);
  const line = $(`#step-${step} [role=status]`);
  if (line.textContent !== words) put(line, words);
  put($("#first-run-done"), done.size === 3 ? "All set. Choose a game" : "Skip the set-up");
  $("#first-run-done").classList.toggle("primary", done.size === 3);
}

async function listCameras() {
  const { webcams, source } = await api("/api/camera/webcams");
  const choice = (value, name, pressed) =>
    button({ "aria-pressed": String(pressed), onclick: () => attempt(pick(value)) }, name);
  put(
    $("#first-sources"),
    webcams.map((each) => choice(each.source, each.name, String(each.index) === source)),
    choice("phone", "A phone on a stand", source === "phone"),
    choice("none", "None: photos and taps", picked && source === "none"),
    button({ class: "quiet", onclick: () => attempt(listCameras()) }, webcams.length ? "Look for webcams again" : "No webcam found. Look again"),
  );
}

async function pick(source) {
  await change("/api/camera/source", { source });
  picked = true;
  draw(state);
  await listCameras();
}

function showRead(pieces, otherwise) {
  const sure = pieces.filter((piece) => piece.sure);
  if (!sure.length && !otherwise) return;
  put($("#first-cards"), sure.slice(0, 12).map(({ label }) => face("cards", label)));
  if (!sure.length) return mark("card", done.has("card"), otherwise);
  mark("card", true, `It reads ${sure.length === 1 ? "this card" : `${sure.length} cards`}.`);
}

function draw({ camera, guests, live }) {
  const isLive = camera.state === "live";
  const waiting = {
    none: picked ? "Every game also works with no camera." : "A camera that looks down on the table reads it as you play.",
    phone: "Let a phone in, then on it open More, Camera, Make this phone the camera.",
  };
  mark("camera", isLive || (picked && live.source === "none"), (!isLive && waiting[live.source]) || camera.detail);
  $("#first-picture").hidden = !isLive;
  if (!done.has("card") && listedFor !== camera.name + camera.state)
    mark("card", false, isLive ? "Lay a card face up under the camera." : "Try a photo of a card, or lay one under a camera.");
  if (guests && !done.has("phone")) $("#unreachable").open = false;
  mark("phone", guests > 0, guests ? `${guests === 1 ? "A phone has" : `${guests} phones have`} joined.` : "Scan this with a phone on the same Wi-Fi.");
  if (listedFor !== camera.name + camera.state) attempt(listCameras());
  listedFor = camera.name + camera.state;
}

$("#first-photo").onclick = () => $("#first-file").click();
$("#first-file").onchange = async ({ target }) => {
  const answer = target.files[0] && (await attempt(api("/api/welcome/photo", target.files[0])));
  if (answer) showRead(answer.pieces, "No card was read. Take it from above, with the corner in view.");
  target.value = "";
};
$("#first-run-done").onclick = () =>
  attempt(api("/api/welcome", null, { method: "DELETE" }).then(() => location.assign("/")));

follow(draw);
whileLive(200, () => showPicture($("#first-picture")));
whileLive(1100, async () => {
  const { pieces, advice } = await api("/api/camera/check?pieces=cards");
  showRead(pieces, !done.has("card") && advice[0]?.text);
});
setTimeout(() => ($("#unreachable").open ||= !done.has("phone")), PATIENCE);
