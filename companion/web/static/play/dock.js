// The moves on offer, at the bottom of the game page. One form is open; the rest are buttons.
// What is entered in a form is kept as a draft until the table takes it.

import { drawBlocks } from "../display/blocks.js";
import { button, h, put, toast } from "../shared/dom.js";
import { fitDraft, isEmpty } from "../forms/drafts.js";
import { Form } from "../forms/form.js";
import { api, attempt, state } from "../shared/net.js";
import { post, unsent, watchOutbox } from "../shared/outbox.js";
import { drafts, stampOf } from "../shared/stored.js";
import { noteRedrawn } from "../shared/taps.js";
import { askFirst } from "./ask-first.js";
import { editWith } from "./editing.js";
import { hasForm, offersOf, proposedIn } from "./offers.js";
import { drawProgress, ownShare } from "./parts.js";

const ECHO = 1500; // for this long after a form is sent, a tap on its blank successor is doubted

/** Make the move that a key, a box or a row in the view stands for. */
export function sendTap(tap, label) {
  const { revision } = state.game;
  const offer = offersOf(state.game).find(({ prompt }) => prompt.action === tap.action);
  const body = { ...tap, revision, stand_in: Boolean(offer?.standIn) };
  return attempt(post("/api/move", body, { label, draft: "tap" }));
}

export class Dock {
  constructor(element) {
    this.element = element;
    this.keys = h("div", { class: "stack tight quick" });
    this.slot = h("div", { class: "open-form" });
    this.others = h("div", { class: "stack tight others" });
    this.offers = [];
    // The dock is taller while a box is typed in. If it shrank in mid-tap, the tap would be lost.
    this.slot.addEventListener("mousedown", (event) => {
      if (event.target.closest(".form-body button")) event.preventDefault();
    });
    watchOutbox((taken) => {
      if (taken && this.open?.name === taken) this.closeForm();
      if (state?.game) this.update(state);
    });
  }

  /** Whether someone is at work in the open form. */
  get inUse() {
    return Boolean(this.form?.touched);
  }

  update({ game, you, notice }) {
    const before = this.game;
    Object.assign(this, { game, seat: you.seat, offers: offersOf(game) });
    if (stampOf(before) !== stampOf(game)) this.chosen = this.lastWorkedOn();
    if (stampOf(before) === stampOf(game)) this.followRenumbering(before);
    const gone = this.open && !this.named(this.open.name);
    if (gone && stampOf(before) === stampOf(game)) this.setAside(notice, before);
    if (!this.named(this.chosen)) this.chosen = null;
    const proposed = proposedIn(this.offers, game);
    if (proposed && game.proposal.draft.picture.id !== this.proposed && !this.inUse)
      this.chosen = this.whole = proposed.name;
    this.proposed = game.proposal?.draft.picture.id;
    this.draw();
  }

  /** An edit that removes a round gives the open one another subject, and its draft goes along. */
  followRenumbering(before) {
    const { name, prompt } = this.open ?? {};
    if (!prompt?.subject || this.named(name) || this.game.last?.time !== before.last?.time) return;
    const heir = this.offers.find((offer) => offer.prompt.action === prompt.action);
    const draft = drafts.get(name);
    if (!heir || !draft) return;
    drafts.delete(name);
    drafts.set(heir.name, draft);
    this.chosen = heir.name;
  }

  named(name) {
    return this.offers.find((offer) => offer.name === name);
  }

  /** A draft that a move made needless counts again only once that move is undone. */
  draftOf({ name }) {
    const draft = drafts.get(name);
    return draft?.overtaken <= this.game.last?.time ? null : draft;
  }

  lastWorkedOn() {
    const begun = drafts.entries().map(([name]) => this.named(name));
    return begun.findLast((offer) => offer && this.draftOf(offer))?.name;
  }

  /** The open form's prompt has gone. If something was entered in it, say why. */
  setAside(notice, before) {
    const { name, prompt } = this.open;
    const { last, revision, result } = this.game;
    const draft = this.form?.touched && !unsent(name) && drafts.get(name);
    if (!draft || isEmpty(draft) || revision === before.revision) return;
    const say = (words, action) => toast(words, { tone: "warn", stays: true, seconds: 15, action });
    if (last?.id !== revision || last.time <= before.last?.time)
      return say(`${notice?.text ?? ""} Your entry for “${prompt.label}” is kept.`);
    drafts.set(name, { ...draft, overtaken: last.time });
    const answered = last.action === prompt.action && !result;
    say(
      `Your entry for “${prompt.label}” was not sent. This came first: ${last.outcome.text}`,
      answered && { label: "Put mine in", run: () => attempt(editWith(last.id, draft)) },
    );
  }

  draw() {
    const forms = this.offers.filter(({ prompt }) => hasForm(prompt));
    const open =
      this.named(this.chosen) ??
      forms.find(({ prompt, standIn }) => prompt.action === this.habit && !standIn) ??
      forms.find(({ small }) => !small);
    if (open?.name !== this.open?.name) this.closeForm();
    this.open = open;
    const prompt = open && this.inFull(open);
    if (prompt) this.drawForm(open, prompt);
    this.drawOthers();
    this.drawKeys();
    // A form that is put on the page again loses the keyboard.
    const filled = (part) => part.children.length > 0 && part;
    const shown = [filled(this.keys), this.form && this.slot, filled(this.others)].filter(Boolean);
    for (const child of [...this.element.children]) if (!shown.includes(child)) child.remove();
    shown.forEach((part, at) => {
      if (!part.isConnected) this.element.insertBefore(part, this.element.children[at] ?? null);
    });
  }

  /** The view's one-tap moves. They make room for a form that someone has opened. */
  drawKeys() {
    const rows = this.open?.small ? [] : (this.game.view.keys ?? []);
    const look = JSON.stringify(rows);
    if (look !== this.keysLook) put(this.keys, drawBlocks(rows, { send: sendTap }));
    this.keysLook = look;
  }

  /** A large form that few phones open is not pushed to them all, and comes a moment later. */
  inFull({ prompt, standIn, name }) {
    if (!prompt.deferred) return prompt;
    const wanted = `${name} ${this.game.revision}`;
    if (this.fetched?.wanted !== wanted) {
      const fetched = (this.fetched = { wanted });
      api(`/api/prompts/${prompt.action}${standIn ? "?stand_in" : ""}`).then(
        (whole) => ((fetched.prompt = whole), this.draw()),
        (error) => {
          if (error.status !== 404) toast(error.message);
          if (this.fetched === fetched) this.fetched = null;
        },
      );
    }
    return this.fetched.prompt;
  }

  drawForm(offer, whole) {
    this.share = ownShare(whole, this.game, this.seat);
    const share = this.whole !== offer.name && this.share;
    const prompt = share ? share.prompt : whole;
    const shape = JSON.stringify([prompt.label, prompt.hint, prompt.submit, prompt.fields]);
    if (!this.form || shape !== this.shape) {
      const [old, adding] = [this.form, this.form?.editor?.adding];
      this.form = this.makeForm(offer, prompt, share);
      this.shape = shape;
      old?.close();
      put(this.slot, this.form.element);
      if (adding) this.form.tapIn(adding);
    }
    const sent = whole.parts && this.game.parts[whole.action];
    if (sent) this.form.receive(sent, drawProgress(whole, sent, share));
    const proposed = !share && proposedIn(this.offers, this.game) === offer;
    this.form.propose(proposed ? this.game.proposal.draft : undefined);
    this.form.showUnsent(unsent(offer.name));
    this.form.drawFooter();
  }

  makeForm(offer, prompt, share) {
    const zones = prompt.fields.find((field) => field.zones)?.zones ?? [];
    const form = new Form(prompt, (move) => this.sendForm(offer, form, move, share), {
      query: (source) => ({
        ...(offer.standIn && { stand_in: "" }),
        ...(share && source !== "camera" && { only: zones.map(({ name }) => name).join() }),
      }),
      keep: (draft) => {
        this.chosen = offer.name;
        if (isEmpty(draft)) drafts.delete(offer.name);
        else drafts.set(offer.name, draft);
      },
    });
    form.showQuery(this.game.query_pictures);
    const { undone } = this.game;
    if (undone?.action === prompt.action && !prompt.personal && !form.alone)
      form.suggest(undone.values);
    const draft = this.draftOf(offer);
    if (draft && !form.alone) form.restore(fitDraft(prompt, draft));
    return form;
  }

  closeForm() {
    this.form?.close();
    this.form = null;
  }

  sendForm(offer, form, move, share) {
    const { action, parts = [] } = offer.prompt;
    const echo = this.sent?.action === action && performance.now() - this.sent.time < ECHO;
    if (echo && !form.touched && !form.editor) {
      this.sent = null;
      throw new Error("Nothing is entered yet. Tap again to send it as it stands.");
    }
    if (move.pieces) move.pieces = { ...move.pieces };
    // What was left alone is left out, so that it cannot take the place of another phone's part.
    for (const { name } of parts)
      if (!form.hasAnswered(name) && !share?.own?.includes(name)) {
        delete move.values[name];
        delete move.pieces?.[name];
      }
    return this.deliver(offer, move, share ? "/api/part" : "/api/move");
  }

  async deliver({ prompt, name, standIn }, move, path = "/api/move") {
    const { form, game } = this;
    if (prompt.confirm && !(await askFirst(prompt, this.unfinished(name)))) return;
    const habitOnOffer = this.offers.some((offer) => offer.prompt.action === this.habit);
    if (prompt.habit || habitOnOffer) this.habit = prompt.habit && prompt.action;
    const body = { ...move, revision: game.revision, stand_in: standIn };
    try {
      const answered = post(path, body, { label: prompt.label, draft: name });
      this.drawOthers();
      await answered;
    } catch (error) {
      if (this.open?.name === name && this.form === form) throw error;
      return toast(error.message, { tone: "warn", stays: true });
    }
    this.sent = { action: prompt.action, time: performance.now() };
    this.chosen = this.whole = null;
    this.draw();
  }

  /** The open form, if ending the game now would drop what has been entered for it. */
  unfinished(except) {
    const { form, open } = this;
    const sent = open && this.game.parts[open.prompt.action];
    const partsIn = sent && !isEmpty({ values: sent.values, zones: sent.pieces });
    return form && open.name !== except && (form.touched || partsIn) ? form : null;
  }

  drawOthers() {
    const rest = this.offers.filter((offer) => offer.name !== this.open?.name);
    const [small, large] = [true, false].map((is) => rest.filter((o) => Boolean(o.small) === is));
    const first = !this.form || this.form.alone;
    const buttons = large.map((o, i) => this.button(o, i === 0 && first && !hasForm(o.prompt)));
    const chips = [this.form && this.share && this.shareSwitch(), small.map((o) => this.button(o))];
    const fresh = h(
      "div",
      {},
      buttons.length > 0 && h("div", { class: "buttons" }, buttons),
      chips.flat().some(Boolean) && h("div", { class: "chips" }, chips),
    );
    // A button that is replaced under a finger loses the tap.
    const look = JSON.stringify([fresh.innerHTML, rest.map(({ name }) => name), this.open?.name]);
    if (look !== this.look) put(this.others, [...fresh.children]);
    this.look = look;
  }

  shareSwitch() {
    const { name } = this.open;
    const flip = () => {
      this.whole = this.whole === name ? null : name;
      noteRedrawn();
      this.draw();
    };
    const words = this.whole === name ? "Only mine" : "Enter everyone's";
    return button({ "data-whole": true, onclick: flip }, words);
  }

  button(offer, primary) {
    const { action, label, hint, seats } = offer.prompt;
    const run = () => {
      if (!hasForm(offer.prompt)) return attempt(this.deliver(this.named(offer.name), { action }));
      this.chosen = offer.name;
      noteRedrawn();
      this.draw();
    };
    const whose = offer.standIn && seats.length === 1 ? `For ${this.game.players[seats[0]]}: ` : "";
    return button(
      {
        class: [primary && "primary", this.draftOf(offer) && "begun"],
        disabled: Boolean(unsent(offer.name)),
        "data-action": action,
        onclick: run,
      },
      h("span", {}, whose + label),
      hint && !hasForm(offer.prompt) && !offer.small && h("small", {}, hint),
    );
  }
}
