// The page on which a phone is made the table's camera, and aimed.

import { $, put } from "../shared/dom.js";
import { follow, state } from "../shared/net.js";
import { filming } from "./filming.js";

function draw() {
  const { status, problem, video } = filming;
  const on = status !== "off";
  const taken = !on && state?.filming === "another";
  const mayTakeOver = taken && (state.you.host || state.camera.state !== "live");
  $("#no-picture").hidden = on;
  $("#stop").hidden = $("#onward-to-game").hidden = video.hidden = !on;
  $("#start").hidden = mayTakeOver || (on && status !== "trying");
  $("#take-over").hidden = !mayTakeOver;
  const size = status === "sending" && `${video.videoWidth} × ${video.videoHeight}`;
  put(
    $("#sending"),
    status === "starting" && "Starting…",
    status === "trying" && "Not sending. Trying again…",
    size && `Sending ${state?.camera.size?.join(" × ") ?? size} to the table.`,
    taken && !problem && "Another phone is the camera.",
    on && state?.you.may_watch === false && " The picture is hidden: it shows what you may not know.",
  );
  put($("#problem"), problem);
}

if (isSecureContext) {
  $("#sender").hidden = false;
  $(".view").prepend(filming.video);
  $("#start").onclick = () => filming.start({ tapped: true });
  $("#take-over").onclick = () => filming.start({ tapped: true, takeOver: true });
  $("#stop").onclick = () => filming.stop();
  filming.onChange(draw);
  follow(draw);
} else {
  location.replace("/secure?next=/camera/phone");
}
