// What is asked about the pieces in a PiecesEditor.

import { markedFace, piecesBox } from "../display/blocks.js";
import { button, h } from "../shared/dom.js";
import { face } from "../display/faces.js";
import { attempt } from "../shared/net.js";
import { openChange } from "./picker.js";

/** A die of a colour that the table has not shown, while its picture is there to look at. */
const ofNewColour = ({ all, pictures }) =>
  all.find((seen) => seen.new_colour && pictures.some(({ id }) => seen.source.startsWith(id)));

function drawColourQuestion(editor, die) {
  const answer = (words, hunger) =>
    button({ "data-hunger": String(hunger), onclick: () => attempt(editor.takeColour(die, hunger)) }, words);
  return h(
    "div",
    { class: "question", role: "alert" },
    h("p", {}, "The ringed die is of a new colour. What are such dice?"),
    h("div", { class: "buttons" }, answer("Hunger dice", true), answer("Regular dice", false)),
  );
}

/** The die that a question about colour is asked of, if one is. */
export const colourAsked = (editor) => editor.question && ofNewColour(editor);

/** The referee's question, with the answers that take one tap. */
export function drawQuestion(editor) {
  if (colourAsked(editor)) return drawColourQuestion(editor, colourAsked(editor));
  const { text, piece, wanted = [] } = editor.question;
  const zone =
    editor.field.zones.find(({ name }) => name === editor.question.zone) ?? editor.field.zones[0];
  const asked = piece != null && editor.zones[zone.name][piece];
  const labels = [
    ...new Set([...(asked ? [asked.label] : []), ...(wanted.length <= 13 ? wanted : [])]),
  ];
  const answer = (label) =>
    asked ? editor.replace(zone, piece, label) : editor.append(zone, label);
  const key = (label) =>
    button(
      { class: "bare", "data-label": label, onclick: () => answer(label) },
      face(editor.field.kind, label, { tile: true }),
    );
  const regroup = () => {
    editor.loose.push(
      ...Object.values(editor.zones)
        .map((pieces) => pieces.splice(0))
        .filter((g) => g.length),
    );
    editor.edit(false);
  };
  return h(
    "div",
    { class: "question", role: "alert" },
    h("p", {}, text),
    labels.length > 0 && [
      h("small", {}, asked ? "Tap what it is:" : "If one of these is on the table, tap it:"),
      h("div", { class: "palette" }, labels.map(key)),
    ],
    h(
      "div",
      { class: "buttons" },
      asked &&
        button({ onclick: () => openChange(editor, zone, piece) }, `It is another ${editor.noun}`),
      asked && button({ onclick: () => answer(null) }, `It is not a ${editor.noun}`),
      editor.field.zones.length > 1 &&
        editor.pictures.length > 0 &&
        button({ onclick: regroup }, "Regroup"),
      // Only the referee's own question may be overruled; after any other it still gets its say.
      !editor.loose.length &&
        !editor.question.refusal &&
        button(
          { "data-confirm": true, onclick: () => editor.send(Boolean(editor.question.final)) },
          "It is right as shown",
        ),
    ),
  );
}

/** A group that is nobody's yet, and who it could be given to. */
export function drawLoose(editor, group) {
  const give = (zone) => () => {
    hand(editor, group, zone);
    // The last group can only be the last player's.
    const [[rest, ...more], [last, ...others]] = [editor.loose, editor.openZones];
    const fits =
      rest && last && !last.optional && withoutKnown(rest, last).length === last.expected;
    if (zone && fits && !more.length && !others.length) hand(editor, rest, last);
    editor.edit(true);
  };
  const open = editor.shownZones.filter((zone) => !editor.isFull(zone));
  return h(
    "div",
    { class: "question loose" },
    h("p", {}, "Whose are these?"),
    piecesBox(
      group.length,
      null,
      group.map(({ label }) => markedFace(editor.field.kind, { label })),
    ),
    h(
      "div",
      { class: "chips" },
      (open.length ? open : editor.shownZones).map((zone) =>
        button({ "data-zone": zone.name, onclick: give(zone) }, zone.label),
      ),
      button({ class: "quiet", onclick: give(null) }, "Leave out"),
    ),
  );
}

function hand(editor, group, zone) {
  editor.loose.splice(editor.loose.indexOf(group), 1);
  for (const seen of zone ? withoutKnown(group, zone) : []) editor.give(zone, seen);
}

function withoutKnown(group, zone) {
  const known = [...(zone.known ?? [])];
  return group.filter(
    ({ label }) => !known.includes(label) || !known.splice(known.indexOf(label), 1),
  );
}
