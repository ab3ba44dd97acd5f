// The middle of the big screen: the camera's question, or else a new verdict, or else the game.

import { drawBanner, drawBlocks, rowsOf } from "../display/blocks.js";
import { h } from "../shared/dom.js";
import { markedPicture, markFinder } from "../display/picture.js";

const ROUNDS_ALWAYS_SHOWN = 2;

/** These keep their own pane, whatever is on the stage. */
export const isScore = ({ type }) => ["players", "clock", "scoresheet", "pegboard"].includes(type);
const isFolded = (block) => block.type === "group" && block.folded;
const unfolded = (blocks) => blocks.filter(isFolded).map((group) => ({ ...group, folded: false }));

function pictures(shots = [], kind, pieces, rows) {
  const find = markFinder(rows);
  const marked = pieces.map((seen) => ({ seen, mark: find(seen.label) }));
  return shots.map((shot) => markedPicture(shot, kind, marked, rows, "?screen"));
}

function question({ draft }, { label, kind, zones }) {
  const { question: asked, loose } = draft;
  const row = (heading, pieces, zone) => ({
    type: "row",
    label: heading,
    kind,
    faces: pieces.map((seen, at) => {
      const meant = asked?.zone === zone && asked?.piece === at;
      const note = meant ? "this one" : seen.sure === false ? "unsure" : "";
      return { label: seen.label, mark: meant && "unsure", note };
    }),
  });
  const rows = [
    ...loose.map((group) => row("Whose?", group)),
    ...Object.entries(draft.zones).map(([zone, pieces]) => row(zones[zone], pieces, zone)),
  ];
  const text = asked?.text ?? (loose.length ? "Whose are these?" : "Is this right?");
  const banner = drawBanner({ text, detail: `${label}: answer on a phone.`, tone: "warn" });
  banner.classList.add("asking");
  const pieces = [...Object.values(draft.zones), ...loose].flat();
  return {
    elements: [banner, ...drawBlocks(rows.filter(({ faces }) => faces.length))],
    pictures: pictures([draft.picture], kind, pieces, []),
  };
}

function lastPictures({ last }) {
  if (!last?.field) return [];
  const pieces = Object.values(last.pieces).flat();
  return pictures(last.pictures, last.field.kind, pieces, rowsOf(last.outcome.evidence));
}

/** A sheet with totals may lose its early rounds. */
const earlyRounds = (elements) =>
  elements
    .filter((element) => element.querySelector("tfoot"))
    .flatMap((sheet) => [...sheet.querySelectorAll("tbody tr")].slice(0, -ROUNDS_ALWAYS_SHOWN));

/** `{elements, pictures, spare}`. What is spare may be left out, in that order, to make room. */
export function drawStage(game) {
  const own = (game.view.blocks ?? []).filter((block) => !isScore(block));
  const view = drawBlocks(own.filter((block) => !isFolded(block)));
  const { verdict, evidence = [] } = game.last?.outcome ?? {};
  const asking = game.proposal && game.proposal_for && question(game.proposal, game.proposal_for);
  const news = asking
    ? asking.elements
    : [
        ...(verdict && verdict.text !== game.result?.text ? [drawBanner(verdict)] : []),
        ...drawBlocks(evidence.filter((block) => !isFolded(block))),
      ];
  const extras = asking ? [] : drawBlocks(unfolded([...evidence, ...own]));
  const lesser = asking || verdict ? view : view.slice(1);
  return {
    elements: asking || verdict ? [news, view, extras] : [view, news, extras],
    pictures: asking ? asking.pictures : lastPictures(game),
    spare: [[...extras].reverse(), earlyRounds(view), [...lesser].reverse()].flat(),
  };
}

export const drawInvitation = (code) =>
  h("figure", { class: "invitation" }, h("img", { src: code, alt: "" }));
