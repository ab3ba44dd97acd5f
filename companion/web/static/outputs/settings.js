// The host's page for the overlay and the webhook.

import { $, confirmFirst, put } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";

let saved;

function draw({ overlay, webhook, status }) {
  $("#overlay").hidden = $("#revoke").hidden = !overlay;
  if ($("#overlay").value !== (overlay ?? "")) $("#overlay").value = overlay ?? "";
  put($("#renew"), overlay ? "Make a new address" : "Make an address");
  $("#test").hidden = $("#remove").hidden = !webhook;
  put($("#status"), status || (webhook ? "On. Nothing has been posted yet." : "Off."));
  if (JSON.stringify(webhook) === saved) return;
  saved = JSON.stringify(webhook);
  $("#url").value = webhook?.url ?? "";
  $("#format").value = webhook?.format ?? "discord";
}

const send = (path, method) => () => attempt(api(path, {}, { method }).then(draw));
const renew = send("/api/overlay", "POST");

$("#renew").addEventListener("click", () =>
  $("#overlay").hidden
    ? renew()
    : confirmFirst("The present address will stop working.", "Make a new one", renew),
);
$("#revoke").addEventListener("click", send("/api/overlay", "DELETE"));
$("#overlay").addEventListener("focus", ({ target }) => target.select());
$("#test").addEventListener("click", send("/api/webhook/test", "POST"));
$("#remove").addEventListener("click", send("/api/webhook", "DELETE"));
$("#webhook").addEventListener("submit", (event) => {
  event.preventDefault();
  put($("#problem"));
  api("/api/webhook", { url: $("#url").value, format: $("#format").value }).then(draw, (error) =>
    put($("#problem"), error.message),
  );
});

const look = () => api("/api/outputs").then(draw, () => {});
look();
setInterval(look, 1500);
