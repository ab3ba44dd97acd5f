// The big screen: scores, verdicts, the camera's questions and the way in. It is told no secrets.

import { drawBlocks } from "../display/blocks.js";
import { speak, speakNews } from "../shared/speech.js";
import { stayAwake } from "../shared/wake-lock.js";
import { $, h, preference, put } from "../shared/dom.js";
import { follow, state, watchConnection } from "../shared/net.js";
import { fitScores, fitStage } from "./fit.js";
import { drawInvitation, drawStage, isScore } from "./stage.js";

let connected = true;
let drawn;

function troubles({ camera, live }) {
  if (!connected) return ["The table cannot be reached. Trying again…"];
  const lost = camera.state === "lost" && "The camera is lost. Play on by taps.";
  const moved = live.zones_lost && camera.state === "live" && "The camera has moved. Check its zones.";
  return [lost, live.trouble, moved].filter(Boolean);
}

function status(game) {
  if (!game) return "Scan the code, and pick a game";
  return game.result?.text ?? (game.proposal ? "The camera has a question" : game.view.status);
}

/** A verdict leaves the stage at the next move or question, and stays here until the next one. */
function drawFooter(game) {
  const onStage = game?.last?.outcome.verdict && !game.proposal;
  const earlier = !onStage && game?.verdict?.verdict;
  $("#earlier").className = `text ${earlier?.tone ?? ""}`;
  put($("#earlier"), earlier && ["Last verdict: ", h("b", {}, earlier.text), ". ", earlier.detail]);
  put($("#recent"), !game?.last?.outcome.verdict && game?.recent[0]);
}

function draw() {
  if (!state) return;
  const { game } = state;
  const code = `/invite.svg?${state.invitation}`;
  const warnings = troubles(state);
  const scene = JSON.stringify([game, code, warnings, innerWidth, innerHeight]);
  if (scene === drawn) return;
  drawn = scene;
  if ($("#code").getAttribute("src") !== code) $("#code").src = code;
  $("#code").hidden = !game;
  put($("#game-name"), game?.name ?? "Table Companion");
  put($("#status"), status(game));
  put(
    $("#troubles"),
    warnings.map((text) => h("p", {}, text)),
  );
  drawFooter(game);
  const scores = (game?.view.blocks ?? []).filter(isScore);
  const stage = game ? drawStage(game) : { elements: drawInvitation(code), spare: [] };
  put($("#scores > div"), drawBlocks(scores, { turn: game?.view.turn }));
  $("#scores").style.setProperty("--share", game?.players.length > 6 ? 2.4 : 1.4);
  put($("#stage > div"), stage.elements);
  put($("#pictures"), stage.pictures);
  fitStage($("#stage"), stage.spare);
  fitScores($("#scores"));
  document.body.dataset.revision = game?.revision ?? "";
  if (game) speakNews(game);
}

$("#speak").checked = preference.get("speak") === "on";
$("#speak").addEventListener("change", ({ target }) => {
  preference.set("speak", target.checked ? "on" : "off");
  speak("Verdicts will be spoken");
});
follow(draw);
watchConnection((now) => ((connected = now), draw()));
addEventListener("resize", draw);
stayAwake();
