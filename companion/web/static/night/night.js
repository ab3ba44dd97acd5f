// The saved players. The rest of the night's page is drawn by the server.

import { $, button, h, icon, put } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";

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
