// The game page: whose turn it is, the last verdict, the game's own blocks, and the moves.

import { drawBanner, drawBlocks, drawEarlierVerdict, rowsOf } from "../display/blocks.js";
import { speakNews } from "../shared/speech.js";
import { stayAwake } from "../shared/wake-lock.js";
import { Dock } from "./dock.js";
import { $, button, clearToast, h, put, toast } from "../shared/dom.js";
import { attempt, change, follow, state } from "../shared/net.js";
import { PiecesEditor } from "../forms/editor.js";
import { openSeats, seatButtons, undecided } from "./seats.js";

const dock = new Dock($("#dock"));
let drawn = {};
let corrector;

const undo = (revision = state.game.revision) => attempt(change("/api/undo", { revision }));

/** The last move's pieces, where any edit judges that move again. */
function correctorFor({ last, revision }) {
  const send = async (confirmed) => {
    try {
      await change("/api/correct", { revision, pieces: editor.zones, confirmed });
    } catch (error) {
      editor.ask(error.question ?? { text: error.message, refusal: true });
      editor.element.scrollIntoView({ block: "nearest" });
    }
  };
  const editor = new PiecesEditor(last.field, { ready: () => send(false), send });
  editor.load({ zones: last.pieces, pictures: last.pictures });
  return editor;
}

function drawLast(game) {
  corrector?.close();
  corrector = game.last?.field && correctorFor(game);
  if (!game.last) return put($("#last"));
  const { text, verdict, evidence = [] } = game.last.outcome;
  // A trick keeps what the camera found out of the public outcome.
  const rows = rowsOf(game.private ? game.view.blocks : evidence);
  const instead = corrector?.highlight(rows, { lend: !game.private });
  const fix = corrector && [
    corrector.element,
    h("p", { class: "hint" }, `Wrong ${corrector.noun}? Tap it to put it right.`),
  ];
  // The picture comes straight after the pieces that decided it.
  const blocks = drawBlocks(evidence, { instead });
  const rest = blocks.splice(blocks.findIndex((block) => block.matches(".felt, .group")) + 1);
  put(
    $("#last"),
    game.verdict && !game.result && drawEarlierVerdict(game.verdict),
    verdict
      ? verdict.text !== game.result?.text && drawBanner(verdict)
      : h("p", { class: "text said" }, text),
    blocks,
    verdict && fix,
    rest,
  );
  put(
    $("#after"),
    !verdict && fix && h("section", { class: "stack tight", "aria-label": "The last move" }, fix),
  );
}

function drawResult({ result, revision, last, audience }) {
  const again = () => attempt(change("/api/rematch", { revision }));
  const detail = last?.outcome.verdict?.text === result?.text && last?.outcome.verdict?.detail;
  put(
    $("#result"),
    result && [
      h(
        "div",
        { class: ["banner", "final", result.text.length > 26 && "long"] },
        h("strong", {}, result.text),
        detail && h("p", {}, detail),
      ),
      h(
        "div",
        { class: "buttons" },
        !audience &&
          button({ class: "primary", "data-action": "rematch", onclick: again }, "Play again"),
        h("a", { class: "button", href: "/" }, "Another game"),
      ),
    ],
  );
}

function drawHead({ game, you }) {
  const mine = (game.view.turn ?? []).includes(you.seat);
  $("#turn").classList.toggle("mine", mine);
  put(
    $("#turn"),
    mine && h("span", { class: "badge" }, "Your turn"),
    h("span", { id: "status" }, game.view.status),
  );
  $("#turn").hidden = Boolean(game.result);
  put($("#game-name"), game.name);
  put($("#seat"), h("bdi", {}, you.seat === null ? "Whole table" : game.players[you.seat]));
  document.title = `${mine ? "Your turn · " : ""}${game.name} · Table Companion`;
  $("#undo").disabled = !game.last || game.audience;
  $("#rules").href = `/rules/${game.kind}`;
  $("#history").href = `/games/${game.id}`;
  const ask = () => [h("h2", {}, "Who are you?"), seatButtons(state, () => put($("#who")))];
  put($("#who"), undecided(state) && ask());
  if (mine && drawn.mine === false && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(60);
  drawn.mine = mine;
}

function draw({ game, you }) {
  $("#no-game").hidden = Boolean(game);
  $("#game").hidden = $("#seat").hidden = !game;
  if (!game) return ($("#undo").disabled = true);
  drawHead(state);
  const moved = game.revision !== drawn.revision;
  if (moved || you.seat !== drawn.seat) {
    put($("#after"));
    drawResult(game);
    drawLast(game);
    put($("#blocks"), drawBlocks(game.view.blocks, { turn: game.view.turn, you: you.seat }));
    put(
      $("#recent"),
      game.recent.slice(1).map((line) => h("li", {}, line)),
    );
  }
  dock.update(game);
  speakNews(game);
  if (moved && drawn.revision !== undefined) {
    clearToast();
    if (!dock.inUse) scrollTo(0, 0);
    if (game.last?.auto && game.last.id === game.revision) {
      toast("The camera made this move.", {
        tone: "plain",
        action: { label: "Undo", run: () => undo(game.revision) },
      });
    }
  }
  Object.assign(drawn, { revision: game.revision, seat: you.seat });
  $("#game").dataset.revision = game.revision;
  placeDock();
}

/** The dock stays under the thumb while it leaves enough of the game in sight. */
function placeDock() {
  const claiming = Math.min(360, innerHeight - 190); // a raise must need no scrolling
  const verdict = state?.game?.last?.outcome.verdict;
  const room = verdict ? 0.36 * innerHeight : Math.max(0.56 * innerHeight, claiming);
  $("#dock").classList.toggle("pinned", $("#dock").offsetHeight < room);
  if (!$("#dock").children.length) $("#onward").hidden = true;
}

new ResizeObserver(placeDock).observe($("#dock"));
new IntersectionObserver(
  (sightings) =>
    ($("#onward").hidden = sightings.at(-1).isIntersecting || !$("#dock").children.length),
  { rootMargin: "0px 0px -110px" },
).observe($("#dock"));
$("#onward").addEventListener("click", () => $("#dock").scrollIntoView({ block: "start" }));
$("#undo").addEventListener("click", () => undo());
$("#seat").addEventListener("click", () => openSeats(state));
follow(draw);
stayAwake();
