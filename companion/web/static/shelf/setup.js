// Setting a game up: who plays, in seating order, and the table's options.

import { $, button, h, icon, put } from "../shared/dom.js";
import { drawField, valuesOf } from "../forms/fields.js";
import { change, state } from "../shared/net.js";
import { runFor } from "../play/seats.js";

const { about, saved, usual } = JSON.parse($("#setup").dataset.setup);
const [fewest, most] = about.players;
const players = usual.slice(0, most);
const options = about.options.map((field) => drawField(field));
const input = $("#name");

function add(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name) return true;
  if (players.some((other) => other.toLowerCase() === name.toLowerCase())) {
    put($("#problem"), `${name} is already playing.`);
    return false;
  }
  players.push(name);
  input.value = "";
  draw();
  return true;
}

function row(name, at) {
  const tool = (sign, words, run, disabled) =>
    button(
      { class: "quiet", "aria-label": words, disabled, onclick: () => (run(), draw()) },
      icon(sign),
    );
  return h(
    "li",
    {},
    h("bdi", {}, name),
    players.length > 1 &&
      tool(
        "up",
        `Seat ${name} earlier`,
        () => players.splice(at - 1, 0, ...players.splice(at, 1)),
        at === 0,
      ),
    tool("close", `Remove ${name}`, () => players.splice(at, 1)),
  );
}

function draw() {
  put($("#problem"));
  put($("#players"), players.map(row));
  put(
    $("#saved"),
    saved
      .filter((name) => !players.includes(name))
      .map((name) => button({ onclick: () => add(name) }, icon("plus"), h("bdi", {}, name))),
  );
  $("#adding").hidden = players.length >= most;
}

async function start() {
  if (players.length < most && !add(input.value)) return;
  const names = players.length || fewest > 1 ? players : ["Player"];
  $("#start").disabled = true;
  try {
    await change("/api/games", { kind: about.id, players: names, options: valuesOf(options) });
    runFor(state.game.players);
    location.href = "/play";
  } catch (error) {
    put($("#problem"), error.message);
  }
  $("#start").disabled = false;
}

put(
  $("#options"),
  options.map((option) => option.element),
);
$("#add").addEventListener(
  "submit",
  (event) => (event.preventDefault(), add(input.value), input.focus()),
);
$("#start").addEventListener("click", start);
draw();
