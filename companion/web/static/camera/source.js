// The host's choice of camera, and the switch for HTTPS.

import { $, button, put } from "../shared/dom.js";
import { api, attempt, change, state } from "../shared/net.js";

let listedFor;
let typed;

/** With no `source`, the present one is opened again. */
async function use(source) {
  put($("#source-problem"));
  try {
    // The list on show may be out of date, since two streams can have one name.
    source ??= (await api("/api/camera/webcams")).source;
    await change("/api/camera/source", { source });
    typed = source;
    showSources();
  } catch (error) {
    put($("#source-problem"), error.message);
  }
}

async function list() {
  const { webcams, source } = await api("/api/camera/webcams");
  const choices = [
    ...webcams.map((each) => [String(each.index), each.name, each.source]),
    ["phone", "A phone"],
    ["none", "No camera"],
  ];
  if (!choices.some(([value]) => value === source)) choices.unshift([undefined, state.camera.name]);
  put(
    $("#sources"),
    choices.map(([value, name, lasting]) =>
      button({ "aria-pressed": String((value ?? source) === source), onclick: () => use(lasting ?? value) }, name),
    ),
    button({ class: "quiet", onclick: () => attempt(list()) }, webcams.length ? "Look for webcams again" : "No webcam found. Look again"),
  );
}

function showHttps({ port, kept }) {
  const hints = {
    off: "A phone needs it to use its live camera.",
    kept: `On, at port ${port}. A phone that needs it is led there.`,
    passing: "On until the table is stopped.",
  };
  $("#https").checked = Boolean(port) && kept;
  put($("#https-hint"), hints[port ? (kept ? "kept" : "passing") : "off"]);
}

export function showSources() {
  const { camera, live } = state;
  if (listedFor === undefined) {
    $("#source").open = camera.state !== "live";
    $("#address-form").onsubmit = (event) => (event.preventDefault(), use($("#address").value));
    $("#mirrored").onchange = ({ target }) => attempt(change("/api/camera/source", { mirrored: target.checked }));
    $("#https").onchange = ({ target }) =>
      attempt(change("/api/https", { on: target.checked })).then(() => showHttps(state.https));
  }
  showHttps(state.https);
  $("#mirrored").checked = live.mirrored;
  // An address stays in its box until it works, so that a slip need not be typed all over again.
  if (camera.state === "live" && $("#address").value === typed) $("#address").value = "";
  if (listedFor !== camera.name) attempt(list());
  listedFor = camera.name;
}
