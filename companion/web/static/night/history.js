// A game's moves, the newest first, each verdict with its evidence. While the game is on the table,
// any of them can be changed.

import { drawBanner, drawBlocks } from "../display/blocks.js";
import { editMove, fixing } from "../play/editing.js";
import { $, button, confirmFirst, h, icon, put } from "../shared/dom.js";
import { api, attempt, change, follow } from "../shared/net.js";
import { putOnTable } from "../shelf/replacing.js";

const id = Number($("#moves").dataset.game);
const game = `/api/games/${id}`;
const unfolded = new Set();
let mayEdit = false;
let shown;

function line({ id, time, auto, has_pieces: hasPieces, outcome: { text, verdict, evidence } }) {
  const clock = new Date(time * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const words = [h("span", {}, text), h("small", {}, clock, auto && " · camera")];
  const edit = mayEdit && (() => editMove(id));
  const pencil =
    edit &&
    button({ class: "quiet", "aria-label": `Change: ${text}`, onclick: edit }, icon("edit"));
  if (!verdict && !evidence)
    return h("li", {}, h("div", { class: "move", onclick: edit }, words), pencil);
  const inside = h(
    "div",
    { class: "stack tight" },
    verdict && drawBanner(verdict),
    drawBlocks(evidence, mayEdit ? fixing(id, hasPieces) : {}),
  );
  const remember = ({ target }) => unfolded[target.open ? "add" : "delete"](time);
  const fold = { open: unfolded.has(time), ontoggle: remember };
  return h("li", {}, h("details", fold, h("summary", { class: "move" }, words), inside), pencil);
}

/** Load at least this many moves afresh. */
async function load(count) {
  const [wanted, moves] = [shown, []];
  let from = null;
  do {
    const page = await api(`${game}/history${from ? `?from=${from}` : ""}`);
    moves.push(...page.moves);
    from = page.next;
  } while (from && moves.length < count);
  if (wanted !== shown) return;
  put($("#moves"), moves.map(line));
  $("#no-moves").hidden = moves.length > 0;
  $("#earlier").hidden = from === null;
}

follow(({ game: onTable }) => {
  mayEdit = onTable?.id === id && !onTable.audience;
  const now = onTable?.id === id ? `${onTable.revision} ${mayEdit}` : "";
  if (now === shown) return;
  shown = now;
  if (onTable?.id === id) {
    put($("#ending"), onTable.result && h("strong", {}, onTable.result.text));
    $("#ending").hidden = !onTable.result;
    if ($("#sheet")) put($("#sheet"), onTable.result && drawBlocks(onTable.view.blocks));
  }
  attempt(load($("#moves").children.length));
});

$("#earlier").addEventListener("click", () => attempt(load($("#moves").children.length + 1)));
$("#resume")?.addEventListener("click", () =>
  attempt(putOnTable($("h1").textContent, `${game}/resume`)),
);
$("#delete")?.addEventListener("click", () =>
  confirmFirst("Delete this game for good?", "Delete", () =>
    attempt(change(game, {}, "DELETE").then(() => (location.href = "/night"))),
  ),
);
