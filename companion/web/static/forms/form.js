// One prompt as a form: its fields, and for cards or dice the camera, a photo or taps.

import { button, h, icon, put } from "../shared/dom.js";
import { drawField, valuesOf } from "./fields.js";
import { api, state } from "../shared/net.js";
import { palette } from "./palette.js";
import { openAdd } from "./picker.js";
import { canPoint, pointButton } from "../pointing/point.js";
import { PiecesEditor } from "./editor.js";

const TOUCH = matchMedia("(pointer: coarse)");

export class Form {
  /** `deliver(move)` sends the answer. `query()` tells the reader which prompt a picture is for. */
  constructor(prompt, deliver, { query = () => ({}), edited = () => {} } = {}) {
    Object.assign(this, { prompt, deliver, query, edited });
    const fields = prompt.fields ?? [];
    const pieces = fields.find((field) => field.type === "pieces");
    this.alone = fields.length === 1 && fields[0].type === "choice";
    this.words = prompt.submit || prompt.label;
    this.problem = h("p", { class: "problem", role: "alert" });
    this.footer = h("div", { class: "stack tight" });
    this.fields = fields
      .filter((field) => field !== pieces)
      .map((field) =>
        drawField(field, {
          alone: this.alone,
          hideLabel: fields.length === 1,
          changed: () => (this.alone ? this.send() : this.afterEdit()),
        }),
      );
    if (pieces) {
      this.editor = new PiecesEditor(pieces, {
        submit: this.words,
        changed: () => this.editor && this.drawFooter(),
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
    this.element = h(
      "section",
      { class: "form stack tight", "data-form": prompt.action, "aria-label": prompt.label },
      h("h2", {}, prompt.label),
      prompt.hint && h("p", { class: "hint" }, prompt.hint),
      this.fields.map((field) => field.element),
      this.editor?.element,
      pieces?.hint && h("p", { class: "hint" }, pieces.hint),
      this.problem,
      this.footer,
      this.file,
    );
    this.drawFooter();
  }

  /** A form that stays on the page after its verdict is judged again whenever it changes. */
  afterEdit() {
    put(this.problem);
    this.edited();
    if (this.judged && !this.editor?.sheet?.open) this.sendIfComplete();
  }

  drawFooter() {
    const { editor } = this;
    const send = button(
      { class: "primary", "data-send": true, onclick: () => this.send() },
      this.words,
    );
    if (!editor) return put(this.footer, !this.alone && send);
    const { field } = editor;
    const begun = editor.all.length > 0 || editor.pictures.length > 0;
    const mayBeEmpty = field.zones.every((zone) => zone.optional || zone.expected === 0);
    const keys =
      field.kind !== "cards" && field.zones.length === 1 && new Set(field.labels).size <= 10;
    const seen = field.camera !== false;
    const camera = seen && state?.you.may_watch && (state.demo || state.camera.state !== "none");
    const tool = (name, words, main, onclick) =>
      button({ class: main && !begun && "primary", "data-tool": name, onclick }, icon(name), words);
    editor.element.hidden = !begun && !editor.question; // empty trays would only push the buttons away
    put(
      this.footer,
      keys && palette(field, (label) => editor.append(field.zones[0], label)),
      h(
        "div",
        { class: "buttons tools" },
        camera &&
          tool("camera", begun ? "Again" : "Read table", true, () => this.read("camera", {})),
        seen && pointButton(this, !camera && !begun),
        seen &&
          tool("photo", editor.pictures.length ? "Add photo" : "Photo", !camera && !canPoint, () =>
            this.choose(true),
          ),
        !keys && !begun && tool("cards", "Tap in", !seen, () => openAdd(editor)),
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
      (editor.all.length > 0 || mayBeEmpty) && !editor.question && !editor.loose.length && send,
    );
  }

  clear() {
    this.judged = false;
    this.afterEdit();
    this.editor.load({});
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
  readingQuery() {
    return new URLSearchParams({ action: this.prompt.action, ...this.query() });
  }

  async read(source, body) {
    const query = this.readingQuery();
    if (source === "photo") {
      for (const { label } of this.editor.all) query.append("have", label);
      for (const { name } of this.editor.openZones) query.append("zone", name);
    }
    const draft = await this.busy(() => api(`/api/read/${source}?${query}`, body));
    if (draft) await this.takeReading(draft, { whole: source === "camera" });
  }

  /** A reading of the `whole` table takes the place of the pieces so far. Any other adds to them. */
  async takeReading(draft, { whole }) {
    if (this.closed) return;
    this.edited();
    if (whole) this.editor.load({});
    this.editor.add(draft);
    if (!this.editor.all.length) {
      const noun = this.editor.field.kind === "cards" ? "face-up cards" : "dice";
      this.editor.load({});
      put(
        this.problem,
        `I see no new ${noun} in that picture. Move closer, add light, or tap them in.`,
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
    const move = { action: this.prompt.action, values: valuesOf(this.fields), confirmed };
    if (this.editor) move.pieces = this.editor.zones;
    await this.busy(() => this.deliver(move));
  }

  /** Run one request at a time, and show its refusal or its question. */
  async busy(request) {
    if (this.element.hasAttribute("aria-busy")) return null;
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
    }
  }

  close() {
    this.closed = true;
    this.editor?.close();
  }
}
