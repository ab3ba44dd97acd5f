// The big screen: scores, the last verdict and the way in. It is told no seat's secrets.

import { drawBanner, drawBlocks, rowsOf } from "../display/blocks.js";
import { speak, speakNews } from "../shared/speech.js";
import { stayAwake } from "../shared/wake-lock.js";
import { $, h, preference, put } from "../shared/dom.js";
import { follow } from "../shared/net.js";
import { markedPicture, markFinder } from "../display/picture.js";

let revision;

function pictures(last) {
  const find = markFinder(rowsOf(last?.outcome.evidence));
  const pieces = Object.values(last?.pieces ?? {})
    .flat()
    .map((seen) => ({ seen, mark: find(seen.label) }));
  return (last?.pictures ?? []).map((shot) =>
    markedPicture(shot, last.field.kind, pieces, "?screen"),
  );
}

function draw({ game, invitation }) {
  const code = `/invite.svg?${invitation}`;
  if ($("#code").getAttribute("src") !== code) $("#code").src = code;
  if (revision === (game?.revision ?? null)) return;
  revision = game?.revision ?? null;
  put($("#game-name"), game?.name ?? "Table Companion");
  put(
    $("#status"),
    game ? (game.result?.text ?? game.view.status) : "Scan the code, and pick a game",
  );
  put(
    $("#blocks"),
    game && drawBlocks(game.view.blocks, { turn: game.view.turn }),
    pictures(game?.last),
  );
  const outcome = game?.verdict;
  put(
    $("#last"),
    outcome && !game.last.outcome.verdict && h("p", { class: "hint" }, "The last verdict"),
    outcome && [drawBanner(outcome.verdict), drawBlocks(outcome.evidence)],
  );
  put(
    $("#recent"),
    game?.recent.map((line) => h("li", {}, line)),
  );
  if (game) speakNews(game);
}

$("#speak").checked = preference.get("speak") === "on";
$("#speak").addEventListener("change", ({ target }) => {
  preference.set("speak", target.checked ? "on" : "off");
  speak("Verdicts will be spoken");
});
follow(draw);
stayAwake();
