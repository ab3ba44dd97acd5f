// The saved players. The rest of the night's page is drawn by the server, and fetched anew.

import { $, button, h, icon, put, showTimes } from "../shared/dom.js";
import { api, attempt, follow } from "../shared/net.js";

const list = $("#saved");

async function send(method, name) {
  draw((await api("/api/players", { name }, { method })).players);
}

function draw(names) {
  const remove = (name) =>
    button({ class: "quiet", "aria-label": `Remove ${name}`, onclick: () => attempt(send("DELETE", name)) }, icon("close"));
  put(list, names.map((name) => h("li", {}, h("bdi", {}, name), "removable" in list.dataset && remove(name))));
}

$("#save").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(send("POST", $("#name").value).then(() => event.target.reset()));
});
draw(JSON.parse(list.dataset.names));

let shown;
follow(({ game, notice }) => {
  const [before, now] = [shown, JSON.stringify([game?.id, game?.players, game?.result, notice?.id])];
  shown = now;
  if (before !== now) attempt(refresh(now));
});

async function refresh(wanted) {
  const served = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(served, "text/html").querySelector("#night");
  if (!fresh || wanted !== shown) return;
  showTimes(fresh);
  if (fresh.innerHTML !== $("#night").innerHTML) $("#night").replaceWith(fresh);
}
