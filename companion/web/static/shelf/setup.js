// Setting a game up: who plays, in seating order, and the table's options.

import { $, button, h, icon, put } from "../shared/dom.js";
import { drawField, valuesOf } from "../forms/fields.js";
import { fitValue } from "../forms/drafts.js";
import { drafts } from "../shared/stored.js";
import { putOnTable } from "./replacing.js";

const { about, saved, usual, newest } = JSON.parse($("#setup").dataset.setup);
const [fewest, most] = about.players;
// What is entered here outlasts a look at the rules, until someone starts a game.
const draftName = `set-up ${about.id}${location.search} after ${newest}`;
const draft = drafts.get(draftName) ?? { players: usual, values: {}, typed: "" };
const players = draft.players.slice(0, most);
const options = about.options.map((field) => {
  const kept = fitValue(field, draft.values[field.name]);
  return drawField(kept === undefined ? field : { ...field, default: kept }, { changed: keep });
});
const input = $("#name");
input.value = draft.typed;

function keep() {
  drafts.set(draftName, { players, values: valuesOf(options), typed: input.value });
}

function add(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name) return true;
  if (players.some((other) => other.toLowerCase() === name.toLowerCase())) {
    put($("#problem"), `${name} is already playing.`);
    return false;
  }
  players.push(name);
  input.value = "";
  keep();
  draw();
  return true;
}

function row(name, at) {
  const tool = (sign, words, run, disabled) =>
    button(
      { class: "quiet", "aria-label": words, disabled, onclick: () => (run(), keep(), draw()) },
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
    const game = { kind: about.id, players: names, options: valuesOf(options) };
    if (await putOnTable(about.name, "/api/games", game)) return drafts.delete(draftName);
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
$("main").addEventListener("input", keep);
$("#start").addEventListener("click", start);
draw();
