// The game page: whose turn it is, the last verdict, the game's own blocks, and the moves.

import { drawBanner, drawBlocks, drawEarlierVerdict, rowsOf } from "../display/blocks.js";
import { speakNews } from "../shared/speech.js";
import { stayAwake } from "../shared/wake-lock.js";
import { Dock, sendTap } from "./dock.js";
import { $, button, clearToast, confirmFirst, h, put, toast } from "../shared/dom.js";
import { attempt, change, follow, state } from "../shared/net.js";
import { post, unsent, watchOutbox } from "../shared/outbox.js";
import { stampOf } from "../shared/stored.js";
import { PiecesEditor, sameLabels } from "../forms/editor.js";
import { openChange } from "../forms/picker.js";
import { editMove, editName, editWith, fixing, sendEdit } from "./editing.js";
import { openPlayers } from "./players.js";
import { seatButtons, undecided } from "./seats.js";

const dock = new Dock($("#dock"));
let drawn = {};
let corrector;

const showPlayers = (newcomer) => openPlayers({ newcomer, unfinished: () => dock.unfinished() });

/** `name` is undo or redo. */
function rewind(name, revision = state.game.revision) {
  const request = post(`/api/${name}`, { revision, edits: true }, { label: name, draft: name });
  drawPending();
  return attempt(request);
}

/** The last move's pieces, where any edit judges that move again. */
function correctorFor({ last }) {
  const truth = { zones: last.pieces, pictures: last.pictures };
  const send = async (confirmed) => {
    try {
      const move = { id: last.id, text: last.outcome.text };
      if (!(await sendEdit(move, { pieces: editor.zones, confirmed }))) editor.load(truth);
    } catch (error) {
      const question = error.question ?? { text: error.message, refusal: true };
      if (error.dropped || error.status === 409) (editor.load(truth), toast(error.message));
      else if (editor !== corrector) attempt(editWith(last.id, { zones: editor.zones, question }));
      else (editor.ask(question), editor.element.scrollIntoView({ block: "nearest" }));
    }
  };
  const editor = new PiecesEditor(last.field, { ready: () => send(false), send });
  editor.load(truth);
  return editor;
}

/** Until the table has a correction, it must not look as if it were made. */
function drawPending() {
  const game = state?.game;
  const late = Boolean(game?.last && unsent(editName(game.last.id))?.late);
  for (const tray of corrector?.trays.values() ?? []) tray.toggleAttribute("data-unsent", late);
  const mayRewind = game && !game.audience && !unsent("undo") && !unsent("redo");
  $("#undo").disabled = !(mayRewind && game.can_undo);
  $("#redo").disabled = !(mayRewind && game.can_redo);
}

const editable = (text, entry) =>
  button({ class: "bare line", title: "Change this move", onclick: () => editMove(entry) }, text);

const fixable = (game, entry, hasPieces) => (game.private ? {} : fixing(entry, hasPieces));

/** For the game's own rows. The last move's pieces are at hand, so they need no Wi-Fi to open. */
function fixableInView(game) {
  const { fix, ...rest } = fixable(game);
  const atHand = (row) => {
    const shows = (zone) =>
      (zone.seat ?? game.last.seat) === row.seat &&
      sameLabels(row.faces, corrector.zones[zone.name]);
    const zone = corrector?.field.zones.find(shows);
    const at = (label) => corrector.zones[zone.name].findIndex((seen) => seen.label === label);
    return zone && ((label) => openChange(corrector, zone, at(label)));
  };
  return { ...rest, fix: fix && ((row) => (row.seat != null && atHand(row)) || fix(row)) };
}

function drawLast(game) {
  // Keys that are open for a correction stay so, as later moves do not stand in its way.
  corrector = game.last?.field ? correctorFor(game) : undefined;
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
  const blocks = drawBlocks(evidence, { instead, ...fixable(game, game.last.id, game.last.field) });
  const rest = blocks.splice(blocks.findIndex((block) => block.matches(".felt, .group")) + 1);
  put(
    $("#last"),
    game.verdict &&
      !game.result &&
      drawEarlierVerdict(game.verdict, fixable(game, game.verdict_move, game.verdict_has_pieces)),
    verdict
      ? verdict.text !== game.result?.text && drawBanner(verdict)
      : h("p", { class: "text said" }, game.audience ? text : editable(text, game.last.id)),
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

function drawWho({ game, you }) {
  const outside = you.seat === null && you.name && game.takes_newcomers && !game.result;
  const look = JSON.stringify([undecided(state), outside, game.players, game.taken, game.waiting]);
  if (look === drawn.who) return;
  drawn.who = look;
  const other = () => showPlayers(true);
  const awaited = game.waiting.includes(`${you.name} joins`);
  put(
    $("#who"),
    undecided(state) && [h("h2", {}, "Who are you?"), seatButtons(state, { other })],
    outside &&
      h(
        "div",
        { class: "waiting" },
        h("span", {}, awaited ? "You join after this round." : "You are not in this game."),
        !awaited && button({ "data-newcomer": true, onclick: other }, "Join"),
      ),
  );
}

function drawCover({ cover }) {
  if (cover === drawn.cover) return;
  drawn.cover = cover;
  const lift = () => attempt(change("/api/cover", {}, "DELETE"));
  const asking = `Are the cards of ${cover} put away? Everyone will see the camera again.`;
  put(
    $("#cover"),
    cover && [
      h("span", {}, `The camera is covered, as the cards of ${cover} may still lie there.`),
      button({ onclick: () => confirmFirst(asking, "Uncover it", lift) }, "Uncover"),
    ],
  );
}

function drawRecent({ recent, recent_moves: ids, audience }) {
  const line = (text, at) => h("li", {}, audience ? text : editable(text, ids[at]));
  put($("#recent"), recent.map(line).slice(1));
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
  put($("#holder"), game.players[you.seat] ?? (you.name || "Whole table"));
  document.title = `${mine ? "Your turn · " : ""}${game.name} · Table Companion`;
  $("#rules").href = `/rules/${game.kind}`;
  $("#history").href = `/games/${game.id}`;
  drawWho(state);
  drawCover(game);
  if (mine && drawn.mine === false && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(60);
  drawn.mine = mine;
}

function draw({ game, you }) {
  $("#no-game").hidden = Boolean(game);
  $("#game").hidden = $("#seat").hidden = !game;
  if (stampOf(game) !== drawn.game) corrector?.close();
  drawn.game = stampOf(game);
  if (!game) return drawPending();
  drawHead(state);
  const moved = game.revision !== drawn.revision;
  if (moved || you.seat !== drawn.seat) {
    put($("#after"));
    drawResult(game);
    drawLast(game);
    const context = { turn: game.view.turn, you: you.seat, send: sendTap, ...fixableInView(game) };
    const ofKind = (clock) => game.view.blocks?.filter(({ type }) => (type === "clock") === clock);
    put($("#clock"), !game.result && drawBlocks(ofKind(true)));
    put($("#blocks"), drawBlocks(ofKind(false), context));
    drawRecent(game);
  }
  const news = moved && drawn.revision !== undefined;
  if (news) clearToast();
  if (news && game.last?.auto && game.last.id === game.revision && game.last.time > drawn.time) {
    const action = { label: "Undo", run: () => rewind("undo", game.revision) };
    toast("The camera made this move.", { tone: "plain", action });
  }
  dock.update(state);
  drawPending();
  speakNews(game);
  if (news && !dock.inUse) scrollTo(0, 0);
  Object.assign(drawn, { revision: game.revision, seat: you.seat, time: game.last?.time ?? 0 });
  $("#game").dataset.revision = game.revision;
}

// What is scrolled to must not end up behind the dock.
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--dock", `${$("#dock").offsetHeight}px`),
).observe($("#dock"));
$("#undo").addEventListener("click", () => rewind("undo"));
$("#redo").addEventListener("click", () => rewind("redo"));
$("#seat").addEventListener("click", () => showPlayers(false));
watchOutbox(drawPending);
follow(draw);
stayAwake();
