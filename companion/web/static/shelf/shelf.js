// Filtering the shelf by how many are playing, and by cards or dice; and resuming a game.

import { introduce, nameForm } from "../play/seats.js";
import { $, put } from "../shared/dom.js";
import { attempt } from "../shared/net.js";
import { putOnTable } from "./replacing.js";

const chosen = { players: "", uses: "" };

function fits({ dataset: { fewest, most, uses } }) {
  const count = Number(chosen.players);
  const anyNumber = most === "0";
  return (!count || anyNumber || (fewest <= count && count <= most)) && uses.includes(chosen.uses);
}

function filter() {
  for (const box of document.querySelectorAll(".box")) box.hidden = !fits(box);
  for (const shelf of document.querySelectorAll(".shelf"))
    shelf.hidden = !shelf.querySelector(".box:not([hidden])");
  for (const key of document.querySelectorAll("[data-uses-filter]")) {
    key.setAttribute("aria-pressed", key.dataset.usesFilter === chosen.uses);
  }
  $("#nothing").hidden = Boolean($(".box:not([hidden])"));
}

$("#players-filter").addEventListener(
  "change",
  (event) => ((chosen.players = event.target.value), filter()),
);
for (const key of document.querySelectorAll("[data-uses-filter]")) {
  key.addEventListener("click", () => ((chosen.uses = key.dataset.usesFilter), filter()));
}
for (const key of document.querySelectorAll("[data-resume]")) {
  const resume = () => putOnTable(key.dataset.name, `/api/games/${key.dataset.resume}/resume`);
  key.addEventListener("click", () => attempt(resume()));
}
if ($("#hello")) {
  const greet = async (name) => (await introduce(name), $("#hello").remove());
  put($("#hello-form"), nameForm({ label: "Your name", submit: "OK" }, greet));
}
chosen.players = $("#players-filter").value; // the browser restores it on going back
filter();
