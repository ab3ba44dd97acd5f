// A game's moves, the newest first, each verdict with its evidence.

import { drawBanner, drawBlocks } from "../display/blocks.js";
import { $, confirmFirst, h } from "../shared/dom.js";
import { api, attempt, change } from "../shared/net.js";

const game = `/api/games/${$("#moves").dataset.game}`;
let next = null;

function line({ time, auto, outcome: { text, verdict, evidence } }) {
  const clock = new Date(time * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const words = [h("span", {}, text), h("small", {}, clock, auto && " · camera")];
  if (!verdict && !evidence) return h("li", {}, h("div", { class: "move" }, words));
  const inside = h(
    "div",
    { class: "stack tight" },
    verdict && drawBanner(verdict),
    drawBlocks(evidence),
  );
  return h("li", {}, h("details", {}, h("summary", { class: "move" }, words), inside));
}

async function load() {
  $("#earlier").hidden = true;
  const page = await api(`${game}/history${next ? `?from=${next}` : ""}`);
  $("#moves").append(...page.moves.map(line));
  $("#no-moves").hidden = $("#moves").children.length > 0;
  $("#earlier").hidden = (next = page.next) === null;
}

const then = (address) => () => (location.href = address);
$("#earlier").addEventListener("click", () => attempt(load()));
$("#resume")?.addEventListener("click", () =>
  attempt(change(`${game}/resume`).then(then("/play"))),
);
$("#delete")?.addEventListener("click", () =>
  confirmFirst("Delete this game for good?", "Delete", () =>
    attempt(change(game, {}, "DELETE").then(then("/night"))),
  ),
);
attempt(load());
