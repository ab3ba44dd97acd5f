// This phone as the table's camera. Frames go as plain requests, because iOS refuses a WebSocket
// to a server whose certificate was only accepted in the browser.

import { $, put } from "../shared/dom.js";
import { api, change, follow, state } from "../shared/net.js";

const FRAME_GAP = 110;
const LONGEST_SIDE = 1920;
const CAUSES = {
  NotAllowedError: "The camera was not allowed. Allow it in this browser's settings for the page, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};
const video = $("#video");
const canvas = document.createElement("canvas");
let stream;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function draw() {
  const hidden = stream && state?.you.may_watch === false;
  $("#start").hidden = Boolean(stream);
  $("#stop").hidden = video.hidden = !stream;
  video.style.opacity = hidden ? 0 : 1; // a video that is not laid out may stop playing
  $("#no-picture").hidden = Boolean(stream);
  const size = state?.camera.state === "live" && state.camera.size.join(" × ");
  const sending = size ? `Sending ${size} to the table.` : "Starting…";
  put($("#sending"), stream && sending, hidden && " The picture is hidden: it shows what you may not know.");
}

function stop() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = video.srcObject = null;
  draw();
}

async function start() {
  stop();
  put($("#problem"));
  $("#start").disabled = true;
  try {
    if (state?.you.host && state.live.source !== "phone") await change("/api/camera/source", { source: "phone" });
    const wanted = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 } };
    stream = video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    draw();
    await video.play();
    navigator.wakeLock?.request("screen").catch(() => {});
    send(stream);
  } catch (error) {
    stop();
    put($("#problem"), CAUSES[error.name] ?? error.message);
  }
  $("#start").disabled = false;
}

function grab() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(video, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
}

/** A frame is sent only when the last has arrived, so that none is ever stale. */
async function send(mine) {
  const [track] = mine.getVideoTracks();
  while (stream === mine) {
    const next = pause(FRAME_GAP);
    // A paused camera repeats its last frame, and the table should learn that it is lost.
    if (!document.hidden && !track.muted && track.readyState === "live" && !video.paused && video.videoWidth) {
      try {
        await api("/api/camera/frame", await grab(), { timeout: 5000 });
        put($("#problem"));
      } catch (error) {
        put($("#problem"), error.message);
        await pause(1000);
      }
    }
    await next;
  }
}

if (isSecureContext) {
  $("#sender").hidden = false;
  $("#start").onclick = start;
  $("#stop").onclick = stop;
  // A phone takes the camera and the wake lock from a page that is hidden.
  document.addEventListener("visibilitychange", () => stream && !document.hidden && start());
  follow(draw);
} else {
  location.replace("/secure?next=/camera/phone");
}
