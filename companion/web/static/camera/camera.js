// The set-up page: the live picture, what is read on it, and what to change.

import { boxStyle, showAreas } from "./zones.js";
import { showing, showPicture, whileLive } from "./preview.js";
import { showSources } from "./source.js";
import { $, button, h, put } from "../shared/dom.js";
import { api, attempt, change, follow, state } from "../shared/net.js";
import { tag } from "../display/picture.js";

const KINDS = { cards: "Cards", d6: "d6", d10: "d10", v5: "V5" };
const TOUCH = matchMedia("(pointer: coarse)");
const picture = $("#picture");
let kind = $("#camera").dataset.kind;

function showCheck({ size: [width, height], pieces, mark_pixels: pixels, advice }) {
  put(
    $("#marks"),
    pieces.map(({ box: [x1, y1, x2, y2], label, sure }) =>
      h(
        "div",
        { class: ["found", !sure && "unsure"], ...boxStyle([x1 / width, y1 / height, x2 / width, y2 / height]) },
        h("b", {}, tag(kind, label) + (sure ? "" : "?")),
      ),
    ),
  );
  const [one, many, mark] = kind === "cards" ? ["card", "cards", "index"] : ["die", "dice", "top face"];
  const count = `${pieces.length} ${pieces.length === 1 ? one : many}`;
  put($("#seen"), [state.camera.name, `${width} × ${height}`, count, pixels && `${mark} ${pixels} px`].filter(Boolean).join(" · "));
  const flip = () => attempt(change("/api/camera/source", { mirrored: !state.live.mirrored }));
  const said = JSON.stringify([advice, state.live.trouble]);
  if ($("#advice").dataset.said === said) return; // or a button would vanish under a finger
  $("#advice").dataset.said = said;
  put(
    $("#advice"),
    state.live.trouble && h("li", {}, state.live.trouble),
    advice.map(({ fault, text }) =>
      h("li", { "data-fault": fault }, text, fault === "mirrored" && state.you.host && button({ onclick: flip }, "Flip")),
    ),
    !advice.length && h("li", { class: "good" }, "The picture is good."),
  );
}

async function check() {
  const asked = kind;
  try {
    const answer = await api(`/api/camera/check?pieces=${asked}`);
    if (asked === kind && showing()) showCheck(answer);
  } catch (error) {
    if (error.status === 400) put($("#seen"), error.message);
  }
}

function showKinds() {
  put($("#marks"));
  put(
    $("#kinds"),
    Object.entries(KINDS).map(([value, name]) =>
      button({ "aria-pressed": String(value === kind), onclick: () => ((kind = value), showKinds()) }, name),
    ),
  );
}

$("#always-confirm").onchange = ({ target }) => attempt(change("/api/camera/watching", { always_confirm: target.checked }));

follow(({ camera, filming, you, live }) => {
  const blind = "The camera would show you what you may not know just now.";
  put($("#no-picture"), you.may_watch ? camera.detail : blind);
  $("#no-picture").hidden = showing();
  for (const part of [picture, $("#marks"), $("#areas"), $("#checking")]) part.hidden = !showing();
  $("#be-camera").hidden = live.source === "phone" ? camera.state === "live" && filming !== "you" : !(you.host && TOUCH.matches);
  put($("#be-camera"), filming === "you" ? "This phone is the camera" : "Make this phone the camera");
  $("#always-confirm").checked = live.always_confirm;
  $("#zones-right").hidden = !(live.zones_lost && showing());
  showAreas(live.areas, showing());
  if (you.host) showSources();
});
showKinds();
whileLive(150, () => showPicture(picture));
whileLive(1100, check);
