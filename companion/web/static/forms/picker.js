// The sheets in which a card or a die is added or changed. They work on a PiecesEditor.

import { markedFace, rowHeading } from "../display/blocks.js";
import { button, h, openSheet, put, times } from "../shared/dom.js";
import { faceName } from "../display/faces.js";
import { attempt } from "../shared/net.js";
import { fadeUsed, palette } from "./palette.js";

const isBoard = ({ area, columns, expected }) => Boolean(expected && (columns || area === "board"));

export function openChange(editor, zone, index) {
  const seen = editor.zones[zone.name][index];
  const then = (action) => (value) => (editor.close(), action(value));
  const moveTo = (other) => {
    editor.give(other, editor.take(zone, index));
    editor.edit(!editor.submit);
  };
  const keys = palette(
    editor.field,
    then((label) => editor.replace(zone, index, label)),
    { current: seen.label },
  );
  const others = editor.shownZones.filter((other) => other !== zone);
  editor.sheet = openSheet(
    `What is this ${editor.noun}?`,
    h(
      "div",
      { class: "buttons" },
      button(
        { class: "danger", onclick: then(() => editor.replace(zone, index, null)) },
        "Remove it",
      ),
      others.map((other) =>
        button({ onclick: then(() => moveTo(other)) }, `Move to ${other.label}`),
      ),
      seen.source &&
        editor.hasHunger &&
        [true, false].map((hunger) =>
          button(
            { onclick: then(() => attempt(editor.takeColour(seen, hunger))) },
            `${hunger ? "Hunger" : "Regular"} dice are this colour`,
          ),
        ),
    ),
    fadeUsed(keys, editor.field, editor.all),
  );
}

/** The picker stays open while there is more to add, and moves on from zone to zone. */
export function openAdd(
  editor,
  zone = editor.field.zones.find((each) => !editor.isFull(each)) ?? editor.field.zones[0],
) {
  const body = h("div", { class: "stack tight" });
  const pick = (label) => {
    if (!editor.submit || editor.question) editor.close();
    editor.append(zone, label);
    const later = editor.field.zones.slice(editor.field.zones.indexOf(zone));
    zone = later.find((each) => !editor.isFull(each)) ?? zone;
    draw();
  };
  const takeBack = (from, index) => () => (editor.replace(from, index, null), draw());
  const tab = (each) =>
    button(
      {
        "aria-pressed": String(each === zone),
        "data-zone": each.name,
        onclick: () => ((zone = each), draw()),
      },
      each.label,
    );
  /** A zone's pieces as they lie, and on a board its empty places, with the next one marked. */
  const laidOut = (each) => {
    const held = editor.zones[each.name].map(({ label }, index) =>
      button(
        {
          class: "bare",
          "aria-label": `Take back the ${faceName(editor.field.kind, label)}`,
          onclick: takeBack(each, index),
        },
        markedFace(editor.field.kind, { label }),
      ),
    );
    const laid = editor.placesIn(each);
    const next = laid.includes(null) ? laid.indexOf(null) : laid.length;
    const all = times(Math.max(laid.length, isBoard(each) ? each.expected : 0), (turn) =>
      laid[turn] == null
        ? h(
            "span",
            { class: each === zone && turn === next && "next-place" },
            markedFace(editor.field.kind, { label: "GAP" }),
          )
        : held[laid[turn]],
    );
    const placed = all.map((_, at) => all[each.places?.includes(at) ? each.places.indexOf(at) : at]);
    return isBoard(each)
      ? h("div", { class: "pieces small held grid", "--columns": each.columns ?? each.expected }, placed)
      : h("div", { class: "pieces small held strip" }, placed);
  };
  const boards = editor.field.zones.filter(isBoard);
  const draw = () => {
    editor.sheet.dataset.adding = zone.name;
    const marked = isBoard(zone) && !editor.isFull(zone);
    put(
      body,
      editor.field.zones.length > 1 &&
        h("div", { class: "chips strip" }, editor.shownZones.map(tab)),
      editor.submit &&
        h(
          "div",
          { class: "felt" },
          rowHeading(zone.label, marked ? "Tap the card in the marked place" : editor.count(zone)),
          (isBoard(zone) ? boards : [zone]).map(laidOut),
        ),
    );
    fadeUsed(keys, editor.field, editor.all);
    // Both rows scroll sideways, so that the keys never move under a finger.
    for (const newest of body.querySelectorAll("[aria-pressed=true], .held > :last-child")) {
      newest.parentElement.scrollLeft = newest.offsetLeft - newest.parentElement.clientWidth / 2;
    }
  };
  const keys = palette(editor.field, pick);
  const send = () => (editor.close(), editor.send(false));
  const nouns = editor.noun === "die" ? "dice" : "cards";
  editor.sheet = openSheet(
    editor.submit ? `Tap the ${nouns}` : `Add a ${editor.noun}`,
    body,
    keys,
    editor.submit && button({ class: "primary", "data-send": true, onclick: send }, editor.submit),
  );
  draw();
}
