// The cards or dice of one move, as they are gathered and put right. Any is changed in two taps.

import { markedFace, piecesBox, rowHeading } from "../display/blocks.js";
import { button, h, icon, put, times } from "../shared/dom.js";
import { faceName } from "../display/faces.js";
import { api } from "../shared/net.js";
import { openAdd, openChange } from "./picker.js";
import { markedPicture, markFinder } from "../display/picture.js";
import { colourAsked, drawLoose, drawQuestion } from "./questions.js";

const labelsOf = (pieces) => pieces.map(({ label }) => label).filter((label) => label !== "GAP");
export const sameLabels = (a, b) => String(labelsOf(a).sort()) === String(labelsOf(b).sort());

export class PiecesEditor {
  /**
   * `changed()` follows every redraw and `edited()` every tap. `send(confirmed)` asks for the
   * verdict, and `ready()` says that now is a good moment to. `submit` is the words on the button
   * that sends; without it, every edit is sent at once.
   */
  constructor(field, { changed = () => {}, edited = () => {}, ready, send, submit }) {
    Object.assign(this, { field, changed, edited, ready, send, submit });
    this.noun = field.kind === "cards" ? "card" : "die";
    this.element = h("div", { class: "stack tight editor" });
    this.trays = new Map(
      field.zones.map((zone) => [zone, h("div", { class: "felt", "data-zone": zone.name })]),
    );
    this.lent = new Map();
    this.rows = [];
    this.load({});
  }

  load({ zones = {}, loose = [], pictures = [], question = null }) {
    this.zones = Object.fromEntries(
      this.field.zones.map(({ name }) => [name, [...(zones[name] ?? [])]]),
    );
    Object.assign(this, { loose: [...loose], pictures: [...pictures], question, touched: false });
    this.vacated = {}; // by zone, the places that a card was taken from
    this.draw();
  }

  /** Take in one more reading. */
  add({ picture, zones, loose, question }) {
    for (const [name, pieces] of Object.entries(zones)) this.zones[name]?.push(...pieces);
    this.loose.push(...loose);
    this.pictures.push(picture);
    this.touched = true;
    this.ask(question);
  }

  ask(question) {
    this.question = question;
    this.draw();
  }

  get all() {
    return [...Object.values(this.zones), ...this.loose].flat();
  }

  /** The name of the zone that pieces are being tapped into just now. */
  get adding() {
    return this.sheet?.open ? this.sheet.dataset.adding : undefined;
  }

  /** The zones that are short of their count, or empty if they have none. */
  get openZones() {
    return this.field.zones.filter(
      ({ name, expected }) => this.zones[name].length < (expected ?? 1),
    );
  }

  /** Of the many places for hands that are nobody's, those in use and one more. */
  get shownZones() {
    const { zones, spread } = this.field;
    const spare = zones.filter((zone) => spread && !zone.area && !this.zones[zone.name].length);
    return zones.filter((zone) => !spare.slice(1).includes(zone));
  }

  isFull(zone) {
    return this.zones[zone.name].length >= (zone.expected ?? Infinity);
  }

  /**
   * Highlight pieces as these rows do. A row that shows just one zone's pieces is better replaced
   * by that zone's tray, where they can be tapped: the Map returned says which.
   */
  highlight(rows, { lend = false } = {}) {
    this.rows = rows;
    const instead = new Map();
    for (const zone of lend ? this.field.zones : []) {
      const alike = rows.filter(
        (row) => labelsOf(row.faces).length && sameLabels(row.faces, this.zones[zone.name]),
      );
      const twins = Object.values(this.zones).filter((pieces) =>
        sameLabels(pieces, this.zones[zone.name]),
      );
      if (alike.length !== 1 || twins.length !== 1) continue;
      this.lent.set(zone, alike[0]);
      instead.set(alike[0], this.trays.get(zone));
    }
    this.draw();
    return instead;
  }

  close() {
    this.sheet?.close();
  }

  /** After an edit. `settles` is set when it may well be the last one needed. */
  edit(settles) {
    this.touched = true;
    this.edited();
    this.ask(null);
    if (settles && !this.loose.length && !this.gapped) this.ready();
  }

  /** Whether a card's place matters there: in a grid, or on one of several boards. */
  isOrdered({ columns, area }) {
    const boards = this.field.zones.filter((zone) => zone.area === "board");
    return Boolean(columns) || (area === "board" && boards.length > 1);
  }

  /** The zone, if any, that has an empty place among its cards. */
  get gapped() {
    return this.field.zones.find(({ name }) => this.vacated[name]?.length);
  }

  /** The index of the piece in each of a zone's places, in turn, or null for an empty one. */
  placesIn({ name }) {
    const places = this.zones[name].map((_, index) => index);
    for (const at of this.vacated[name] ?? []) places.splice(at, 0, null);
    return places;
  }

  /** Take a piece out. Where places matter, the others keep theirs. */
  take(zone, index) {
    const [pieces, places] = [this.zones[zone.name], this.placesIn(zone)];
    const [taken] = pieces.splice(index, 1);
    if (!this.isOrdered(zone)) return taken;
    if (pieces.length >= zone.expected) pieces.splice(index, 0, ...pieces.splice(zone.expected - 1, 1));
    else places[places.indexOf(index)] = null;
    while (places.at(-1) === null) places.pop();
    this.vacated[zone.name] = places.flatMap((each, at) => (each === null ? at : []));
    return taken;
  }

  give({ name }, seen) {
    this.zones[name].splice(this.vacated[name]?.shift() ?? Infinity, 0, seen);
  }

  append(zone, label) {
    const answering = Boolean(this.question);
    this.give(zone, { label });
    const complete = this.field.zones.every((each) => this.isFull(each));
    // A slip among many cards is easily made, so those are sent by the button.
    this.edit(
      answering || !this.submit || (complete && (this.noun === "die" || this.all.length === 1)),
    );
  }

  replace(zone, index, label) {
    const pieces = this.zones[zone.name];
    const answering = Boolean(this.question);
    if (label) pieces[index] = { label, source: pieces[index].source };
    else this.take(zone, index);
    this.edit(answering || !this.submit);
  }

  get hasHunger() {
    return (
      this.field.labels?.some((label) => label.startsWith("hunger-")) ?? this.field.kind === "v5"
    );
  }

  /** Tell the table whether dice of this one's colour are Hunger dice. */
  async takeColour({ source }, hunger) {
    const told = await api("/api/hunger-colour", { source, hunger });
    for (const pieces of [...Object.values(this.zones), ...this.loose]) {
      pieces.forEach((seen, at) => {
        if (!(seen.source in told.hunger)) return;
        const value = seen.label.replace("hunger-", "");
        const label = told.hunger[seen.source] || value === "skull" ? `hunger-${value}` : value;
        const settled = seen.new_colour && told.sure.includes(seen.source);
        pieces[at] = settled
          ? { label, source: seen.source }
          : { ...seen, label, new_colour: told.new_colour.includes(seen.source) };
      });
    }
    this.edit(true);
  }

  count(zone) {
    const held = this.zones[zone.name].length;
    if (zone.optional && !held) return !this.field.spread && "may stay empty";
    return zone.expected == null ? held > 0 && String(held) : `${held} of ${zone.expected}`;
  }

  drawTray(zone, marks) {
    const { kind } = this.field;
    const row = this.lent.get(zone);
    const faces = [...(row?.faces ?? [])];
    const [ordered, laid] = [this.isOrdered(zone), this.placesIn(zone)];
    const pieces = this.zones[zone.name].map((seen, index) => {
      const at = faces.findIndex((each) => each?.label === seen.label);
      const shown = at < 0 ? { label: seen.label, mark: row ? "" : marks.get(seen) } : faces[at];
      faces[at] = null;
      const asked = colourAsked(this)
        ? seen === colourAsked(this)
        : this.question?.zone === zone.name && this.question.piece === index;
      const element = button(
        {
          class: ["bare", seen.sure === false && "unsure", asked && "asked"],
          "aria-label": `Change the ${faceName(kind, seen.label)}${seen.sure === false ? ", which is unsure" : ""}`,
          "data-piece": seen.label,
          onclick: () => openChange(this, zone, index),
        },
        markedFace(kind, shown),
      );
      const turn = laid.indexOf(index);
      return { element, order: ordered ? (zone.places?.[turn] ?? turn) : at < 0 ? 999 : at };
    });
    const turns = times(pieces.length && (zone.places ?? laid).length, (turn) => turn);
    const gaps = ordered
      ? turns.filter((turn) => laid[turn] == null).map((turn) => zone.places?.[turn] ?? turn)
      : faces.flatMap((each, order) => (each?.label === "GAP" ? order : []));
    for (const order of gaps)
      pieces.push({ element: markedFace(kind, (!ordered && faces[order]) || { label: "GAP" }), order });
    const add = button(
      {
        class: ["add", this.noun],
        "aria-label": `Add a ${this.noun}: ${zone.label}`,
        "data-add": true,
        onclick: () => openAdd(this, zone),
      },
      icon("plus"),
    );
    const room = this.field.zones.length === 1 || !this.isFull(zone);
    const tray = this.trays.get(zone);
    tray.className = `felt ${row?.tone ?? ""}`;
    put(
      tray,
      row
        ? rowHeading(row.label || zone.label, row.note)
        : rowHeading(zone.label, this.count(zone)),
      piecesBox(pieces.length, zone.columns, [
        pieces.sort((a, b) => a.order - b.order).map((p) => p.element),
        room && add,
      ]),
    );
    return !row && tray;
  }

  draw() {
    const find = markFinder(this.rows);
    const marks = new Map(this.all.map((seen) => [seen, find(seen.label)]));
    const boxed = [
      ...this.field.zones.flatMap((zone) =>
        this.zones[zone.name].map((seen, index) => ({
          seen,
          mark: seen === colourAsked(this) ? "asked" : marks.get(seen),
          tap: () => openChange(this, zone, index),
        })),
      ),
      ...this.loose.flatMap((group, at) =>
        group.map((seen) => ({ seen, mark: at === 0 && "hit" })),
      ),
    ];
    put(
      this.element,
      this.question && drawQuestion(this),
      this.loose.length > 0 && drawLoose(this, this.loose[0]),
      this.pictures.map((shot) => markedPicture(shot, this.field.kind, boxed, this.rows)),
      h(
        "div",
        { class: "group" },
        this.shownZones.map((zone) => this.drawTray(zone, marks)),
      ),
    );
    this.changed();
  }
}
