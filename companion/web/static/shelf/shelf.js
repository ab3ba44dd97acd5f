// Filtering the shelf by name, by how many are playing, and by cards or dice; and resuming a game.

import { introduce, nameForm } from "../play/seats.js";
import { $, put } from "../shared/dom.js";
import { attempt } from "../shared/net.js";
import { putOnTable } from "./replacing.js";

const chosen = { players: "", uses: "" };

const squashed = (text) =>
  text.toLowerCase().replace(/texas|[^\p{L}\p{N}]/gu, "").replaceAll("one", "1").replaceAll("three", "3");

/** A variant is shown only to a search for its name. */
function isSought(box) {
  const typed = squashed($("#search").value);
  if (!("within" in box.dataset)) return squashed(box.querySelector(".lid").textContent).includes(typed);
  return Boolean(typed) && squashed(box.querySelector("b").textContent).includes(typed);
}

function fits({ dataset: { fewest, most, uses } }) {
  const count = Number(chosen.players);
  const anyNumber = most === "0";
  return (!count || anyNumber || (fewest <= count && count <= most)) && uses.includes(chosen.uses);
}

function filter() {
  for (const box of document.querySelectorAll(".box")) box.hidden = !(fits(box) && isSought(box));
  for (const shelf of document.querySelectorAll(".shelf"))
    shelf.hidden = !shelf.querySelector(".box:not([hidden])");
  for (const key of document.querySelectorAll("[data-uses-filter]")) {
    key.setAttribute("aria-pressed", key.dataset.usesFilter === chosen.uses);
  }
  $("#nothing").hidden = Boolean($(".box:not([hidden])"));
}

$("#search").addEventListener("input", filter);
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
