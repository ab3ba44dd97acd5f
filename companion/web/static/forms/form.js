// One prompt as a form: its fields, and for cards or dice the camera, a photo or taps.

import { button, h, icon, put } from "../shared/dom.js";
import { fitValue } from "./drafts.js";
import { drawField, valuesOf } from "./fields.js";
import { api, state } from "../shared/net.js";
import { palette } from "./palette.js";
import { openAdd } from "./picker.js";
import { canPoint, pointButton } from "../pointing/point.js";
import { PiecesEditor } from "./editor.js";

const TOUCH = matchMedia("(pointer: coarse)");

export class Form {
  /**
   * `deliver(move)` sends the answer. `query(source)` tells the reader which prompt a picture is
   * for. `keep(draft)` is given what has been entered, whenever that changes.
   */
  constructor(prompt, deliver, hooks = {}) {
    const { query = () => ({}), edited = () => {}, keep = () => {}, cleared = () => {} } = hooks;
    Object.assign(this, { prompt, deliver, query, edited, keep, cleared });
    const fields = prompt.fields ?? [];
    const pieces = fields.find((field) => field.type === "pieces");
    this.alone = fields.length === 1 && fields[0].type === "choice";
    this.words = prompt.submit || prompt.label;
    this.entered = new Set(); // the fields that were answered on this phone
    this.received = {}; // by field or zone, what other phones have sent
    this.problem = h("p", { class: "problem", role: "alert" });
    this.progress = h("p", { class: "progress hint", "aria-live": "polite" });
    this.footer = h("div", { class: "stack tight" });
    this.fields = fields.filter((field) => field !== pieces).map((f) => this.drawField(f));
    if (pieces) {
      this.editor = new PiecesEditor(pieces, {
        submit: this.words,
        changed: () => this.editor && (this.drawFooter(), this.editor.touched && this.save()),
        edited: () => this.afterEdit(),
        ready: () => this.sendIfComplete(),
        send: (confirmed) => this.send(confirmed),
      });
      this.file = h("input", {
        type: "file",
        accept: "image/*",
        hidden: true,
        onchange: () => this.readFile(),
      });
    }
    const isExtra = ({ field }) => prompt.extras?.includes(field.name);
    const extras = this.fields.filter(isExtra);
    this.extras = h("div", { class: "stack tight", hidden: true }, extras.map((f) => f.element));
    const unfold = ({ target }) => ((this.extras.hidden = false), target.remove());
    this.unfolder =
      extras.length > 0 &&
      button({ class: "quiet", "data-extras": true, onclick: unfold }, `${extras[0].field.label}…`);
    this.element = h(
      "section",
      { class: "form stack tight", "data-form": prompt.action, "aria-label": prompt.label },
      h(
        "div",
        { class: "form-body stack tight" },
        h("div", { class: "form-head" }, h("h2", {}, prompt.label), this.unfolder),
        prompt.hint && h("p", { class: "hint" }, prompt.hint),
        this.fields.filter((field) => !isExtra(field)).map((field) => field.element),
        extras.length > 0 && this.extras,
        this.editor?.element,
        pieces?.hint && h("p", { class: "hint" }, pieces.hint),
        this.progress,
      ),
      this.problem,
      this.footer,
      this.file,
    );
    this.drawFooter();
  }

  /** `start` is the answer that it shows at first. */
  drawField(field, start = field.default) {
    const enter = () => (this.entered.add(field.name), put(this.problem), this.save());
    const drawn = drawField(
      { ...field, default: start },
      {
        alone: this.alone,
        hideLabel: this.prompt.fields.length === 1,
        changed: () => (enter(), this.alone ? this.send() : this.afterEdit()),
      },
    );
    // A text box says that it has changed only when it is left, which may be by the tap that sends.
    drawn.element.addEventListener("input", () => this.alone || enter());
    return { ...drawn, field };
  }

  /** Show these answers, except where one has been entered here. */
  suggest(values) {
    this.fields = this.fields.map((old) => {
      const value = fitValue(old.field, values[old.field.name]);
      if (value === undefined || this.entered.has(old.field.name)) return old;
      if (JSON.stringify(value) === JSON.stringify(old.value())) return old;
      const drawn = this.drawField(old.field, value);
      old.element.replaceWith(drawn.element);
      return drawn;
    });
  }

  /** Empty one field again. */
  reset(name) {
    this.entered.delete(name);
    this.fields = this.fields.map((old) => {
      if (old.field.name !== name) return old;
      const drawn = this.drawField(old.field);
      old.element.replaceWith(drawn.element);
      return drawn;
    });
  }

  /** Open with the pieces that the prompt asks about, if it does. */
  showQuery(pictures) {
    const { query, zones } = this.editor?.field ?? {};
    if (!query) return;
    const [{ name }] = zones;
    const question = { ...query, zone: name };
    this.editor.load({ zones: { [name]: query.pieces }, pictures, question });
  }

  /** Go on from a draft. */
  restore({ values = {}, ...pieces }) {
    this.suggest(values);
    for (const name of Object.keys(values)) this.entered.add(name);
    if (this.unfolder && this.prompt.extras.some((name) => name in values)) this.unfolder.click();
    if (this.editor && (pieces.zones || !this.editor.field.query)) {
      this.editor.load(pieces);
      this.editor.touched = this.editor.all.length > 0;
    }
    this.element.classList.toggle("begun", this.touched);
  }

  /** Show the parts that have been sent, and `progress` in words. */
  receive({ values, pieces }, progress) {
    const isNew = ([name, sent]) => JSON.stringify(sent) !== JSON.stringify(this.received[name]);
    this.suggest(Object.fromEntries(Object.entries(values).filter(isNew)));
    const zones = Object.entries(pieces)
      .filter(isNew)
      .filter(([name]) => this.editor?.zones[name] && !this.hasAnswered(name));
    for (const [name, sent] of zones) this.editor.zones[name] = [...sent];
    this.received = { ...values, ...pieces };
    if (zones.length) this.editor.draw();
    put(this.progress, progress);
  }

  /** Whether this field or zone holds more than its default, or than what another phone sent. */
  hasAnswered(name) {
    const drawn = this.fields.find(({ field }) => field.name === name);
    const shown = drawn ? drawn.value() : (this.editor?.zones[name] ?? []);
    const given = this.received[name] ?? (drawn ? drawn.field.default : []);
    return (
      this.entered.has(name) || JSON.stringify(shown ?? null) !== JSON.stringify(given ?? null)
    );
  }

  get touched() {
    return this.entered.size > 0 || Boolean(this.editor?.touched);
  }

  save() {
    if (this.closed || this.alone) return;
    const values = valuesOf(this.fields.filter(({ field }) => this.entered.has(field.name)));
    const { zones, loose, pictures, question } = this.editor?.touched ? this.editor : {};
    this.element.classList.toggle("begun", this.touched);
    this.keep({ values, zones, loose, pictures, question });
  }

  /** `request` is the one that carries this form, while it has no answer. */
  showUnsent(request) {
    this.element.toggleAttribute("data-sending", Boolean(request));
    this.element.toggleAttribute("data-unsent", Boolean(request?.late));
  }

  /** Open the keys, at the zone of this name if there is one. */
  tapIn(name) {
    openAdd(
      this.editor,
      this.editor.field.zones.find((zone) => zone.name === name),
    );
  }

  /** A form that stays on the page after its verdict is judged again whenever it changes. */
  afterEdit() {
    put(this.problem);
    this.edited();
    if (!this.judged || this.editor?.sheet?.open) return;
    if (this.element.hasAttribute("aria-busy")) this.changedMeanwhile = true;
    else this.sendIfComplete();
  }

  drawFooter() {
    const { editor } = this;
    const send = button(
      { class: "primary", "data-send": true, onclick: () => this.send() },
      this.words,
    );
    if (!editor) return this.putFooter(!this.alone && send);
    const { field } = editor;
    const begun = editor.all.length > 0 || editor.pictures.length > 0;
    const mayBeEmpty = !field.spread && field.zones.every((zone) => zone.optional || zone.expected === 0);
    const keys =
      field.kind !== "cards" && field.zones.length === 1 && new Set(field.labels).size <= 10;
    const seen = field.camera !== false;
    const camera = seen && state?.you.may_watch && (state.demo || state.camera.state !== "none");
    const tool = (name, words, main, onclick) =>
      button({ class: main && !begun && "primary", "data-tool": name, onclick }, icon(name), words);
    editor.element.hidden = !begun && !editor.question; // empty trays would only push the buttons away
    this.putFooter(
      keys && editor.question?.piece == null && palette(field, (label) => editor.append(field.zones[0], label)),
      h(
        "div",
        { class: "buttons tools" },
        camera &&
          tool("camera", begun ? "Again" : "Read table", true, () => this.read("camera", {})),
        seen && pointButton(this, !camera && !begun),
        seen &&
          tool("photo", editor.pictures.length ? (this.spent || this.replaces ? "New photo" : "Add photo") : this.spent ? "New photo" : "Photo", !camera && !canPoint, () =>
            this.choose(true),
          ),
        !keys && !begun && tool("cards", "Tap in", !seen, () => this.tapIn()),
        seen &&
          TOUCH.matches &&
          button(
            {
              class: "square",
              "aria-label": "A photo already taken",
              onclick: () => this.choose(false),
            },
            icon("gallery"),
          ),
        begun && button({ "data-tool": "clear", onclick: () => this.clear() }, "Clear"),
      ),
      this.spent && !field.spread && button({ class: "quiet", onclick: () => this.addPhoto() }, "Add a photo of the same table"),
      (editor.all.length > 0 || mayBeEmpty) && !editor.question && !editor.loose.length && send,
    );
  }

  /** A button that is replaced under a finger loses the tap, so the same ones are left alone. */
  putFooter(...content) {
    const fresh = h("div", {}, content);
    if (fresh.innerHTML !== this.footer.innerHTML) put(this.footer, [...fresh.children]);
  }

  /** After a verdict a photo is of the next challenge, unless it is asked for by this. */
  addPhoto() {
    this.spent = false;
    this.drawFooter();
    this.choose(true);
  }

  clear() {
    this.judged = this.spent = false;
    this.editor.load({});
    this.cleared();
    this.afterEdit();
    this.save();
  }

  /** Android's chooser has no camera unless it is asked for, and then it has nothing else. */
  choose(fresh) {
    if (fresh) this.file.setAttribute("capture", "environment");
    else this.file.removeAttribute("capture");
    this.file.click();
  }

  async readFile() {
    const [photo] = this.file.files;
    if (photo) await this.read("photo", photo);
    this.file.value = "";
  }

  /** Tells the server which prompt a picture is for. */
  readingQuery(source) {
    return new URLSearchParams({ action: this.prompt.action, ...this.query(source) });
  }

  /** Whether the next photo takes the place of the last: of a whole table, or after a blurred one. */
  get replaces() {
    return Boolean(this.editor.field.spread || this.blurred);
  }

  async read(source, body) {
    if (this.spent) this.clear(); // its pieces have had their verdict
    const query = this.readingQuery(source);
    const whole = source === "camera" || this.replaces;
    if (!whole) {
      for (const { label } of this.editor.all) query.append("have", label);
      for (const { name } of this.editor.openZones) query.append("zone", name);
    }
    const draft = await this.busy(() => api(`/api/read/${source}?${query}`, body));
    if (draft) await this.takeReading(draft, { whole });
  }

  /** A reading of the `whole` table takes the place of the pieces so far. Any other adds to them. */
  async takeReading(draft, { whole }) {
    if (this.closed) return;
    this.edited();
    if (whole) this.editor.load({});
    this.blurred = draft.blurred && !this.editor.all.length;
    this.editor.add(draft);
    if (!this.editor.all.length) {
      const noun = this.editor.field.kind === "cards" ? "face-up cards" : "dice";
      this.editor.load({});
      this.save();
      put(
        this.problem,
        draft.blurred
          ? draft.question.text
          : `I see no new ${noun} in that picture. Move closer, add light, or tap them in.`,
      );
    } else if (draft.question || draft.loose.length) this.reveal();
    else await this.sendIfComplete();
  }

  /** Show what the table's camera saw unasked, unless someone is already at work here. */
  propose(draft) {
    if (
      !this.editor ||
      this.editor.touched ||
      this.editor.sheet?.open ||
      draft?.picture.id === this.proposed
    )
      return;
    this.proposed = draft?.picture.id;
    this.editor.load(draft ? { ...draft, pictures: [draft.picture] } : {});
    if (draft) this.reveal();
  }

  reveal() {
    // Two frames on, the dock has found its place for its new height.
    const scroll = () => this.editor.element.scrollIntoView({ block: "start" });
    requestAnimationFrame(() => requestAnimationFrame(scroll));
  }

  unanswered() {
    return this.fields.find((field) => field.value() === undefined);
  }

  async sendIfComplete() {
    if (
      !this.unanswered() &&
      (!this.editor || (this.editor.all.length && !this.editor.loose.length))
    )
      await this.send();
  }

  async send(confirmed = false) {
    const missing = this.unanswered();
    if (missing) {
      put(this.problem, `“${missing.field.label}” needs an answer.`);
      return missing.element.scrollIntoView({ block: "nearest" });
    }
    if (this.editor?.gapped) {
      this.editor.close();
      return put(this.problem, `${this.editor.gapped.label} has an empty place. Add its card.`);
    }
    const move = { action: this.prompt.action, values: valuesOf(this.fields), confirmed };
    if (this.editor) move.pieces = this.editor.zones;
    await this.busy(() => this.deliver(move));
  }

  /** Run one request at a time, and show its refusal or its question. */
  async busy(request) {
    if (this.element.matches("[aria-busy], [data-sending]")) return null;
    put(this.problem);
    this.element.setAttribute("aria-busy", "true");
    try {
      return await request();
    } catch (error) {
      this.editor?.close();
      if (error.question && this.editor) (this.editor.ask(error.question), this.reveal());
      else put(this.problem, error.message).scrollIntoView({ block: "nearest" });
      return null;
    } finally {
      this.element.removeAttribute("aria-busy");
      if (this.changedMeanwhile) ((this.changedMeanwhile = false), this.afterEdit());
    }
  }

  close() {
    this.closed = true;
    this.editor?.close();
  }
}
