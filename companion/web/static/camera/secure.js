// The way to HTTPS: the host's switch, what to do at the browser's warning, and the link onward.

import { $, put } from "../shared/dom.js";
import { change, follow } from "../shared/net.js";

const { path, leadsOn } = $("#secure").dataset;
let waiting = false;

async function turnOn() {
  put($("#problem"));
  await change("/api/https", { on: true }).catch((error) => put($("#problem"), error.message));
}

function draw({ https: { port } }) {
  $("#secure").hidden = false;
  $("#while-off").hidden = Boolean(port);
  $("#go-on").hidden = !port;
  // The same host name, so that the phone's cookie, and with it its seat, goes along.
  if (port) $("#go-on").href = `https://${location.hostname}:${port}${path}`;
  if (port && waiting && !isSecureContext) location.assign($("#go-on").href);
  waiting = !port;
}

if (isSecureContext && leadsOn !== undefined) location.replace(location.origin + path);
else follow(draw);
$("button#while-off")?.addEventListener("click", turnOn);
