// The moves on offer, at the bottom of the game page. One form is open; the rest are buttons.

import { button, h, put, toast } from "../shared/dom.js";
import { Form } from "../forms/form.js";
import { api, attempt, change, state } from "../shared/net.js";

const hasForm = (prompt) => Boolean(prompt.fields || prompt.deferred);

export class Dock {
  constructor(element) {
    this.element = element;
    this.forms = new Map();
    this.signature = null;
  }

  update(game) {
    const own = game.prompts.map((prompt) => ({ prompt, key: prompt.action }));
    const lent = game.stand_in.map((prompt) => ({
      prompt,
      key: `for:${prompt.action}`,
      standIn: true,
    }));
    const offers = [
      ...own,
      ...lent.filter(({ prompt }) => !own.some(({ key }) => key === prompt.action)),
    ];
    const signature = JSON.stringify([game.revision, offers]);
    if (signature !== this.signature) {
      Object.assign(this, { signature, offers });
      this.renew(game);
    }
    const offer = this.offers.find(({ prompt }) => prompt.action === game.proposal?.action);
    if (offer && game.proposal.draft.picture.id !== this.proposed) this.show(offer.key);
    this.proposed = game.proposal?.draft.picture.id;
    for (const [key, form] of this.forms) {
      form.propose(key === offer?.key ? game.proposal.draft : undefined);
      form.drawFooter();
    }
  }

  /** Keep what someone is entering if another player's move left their prompt as it was. */
  renew(game) {
    const onward = game.id === this.gameId && game.last?.id === game.revision;
    for (const [key, form] of this.forms) {
      const offer = this.offers.find((each) => each.key === key);
      const same = offer && JSON.stringify(offer.prompt) === JSON.stringify(form.prompt);
      if (same && onward && game.last.action !== form.prompt.action && !this.moved) continue;
      form.close();
      this.forms.delete(key);
    }
    this.inUse = Boolean(this.forms.get(this.open)?.editor?.touched);
    Object.assign(this, { gameId: game.id, players: game.players, moved: false });
    const forms = this.offers.filter(({ prompt, standIn }) => hasForm(prompt) && !standIn);
    const usual =
      forms.find(({ key }) => key === this.habit) ?? forms.find(({ prompt }) => !prompt.minor);
    this.show(this.forms.has(this.open) ? this.open : usual?.key);
  }

  async deliver({ prompt, key, standIn }, move) {
    const habitOnOffer = this.offers.some((offer) => offer.key === this.habit);
    if (prompt.habit || habitOnOffer) this.habit = prompt.habit && key;
    this.moved = true;
    try {
      await change("/api/move", { ...move, revision: state.game.revision, stand_in: standIn });
    } catch (error) {
      if (error.status !== 409) throw error;
      toast(error.message, { tone: "warn" }); // the form that sent it is gone by now
    } finally {
      this.moved = false;
    }
  }

  show(key) {
    this.open = key;
    const open = this.offers.find((offer) => offer.key === key);
    if (open?.prompt.deferred) return attempt(this.fetchThenShow(open));
    if (open && !this.forms.has(key))
      this.forms.set(key, new Form(open.prompt, (move) => this.deliver(open, move)));
    const rest = this.offers.filter((offer) => offer !== open);
    const small = ({ prompt, standIn }) => prompt.minor || standIn;
    const openHasButton = open && !this.forms.get(key).alone;
    const large = rest.filter((offer) => !small(offer));
    put(
      this.element,
      open && this.forms.get(key).element,
      large.length > 0 &&
        h(
          "div",
          { class: "buttons" },
          large.map((offer, i) =>
            this.button(offer, i === 0 && !hasForm(offer.prompt) && !openHasButton),
          ),
        ),
      rest.some(small) &&
        h(
          "div",
          { class: "chips" },
          rest.filter(small).map((offer) => this.button(offer)),
        ),
    );
  }

  /** A large form that few phones open is not pushed to them all. */
  async fetchThenShow(offer) {
    this.show(undefined);
    const prompt = await api(`/api/prompts/${offer.prompt.action}`);
    if (!this.offers.includes(offer)) return; // the game has moved on
    offer.prompt = prompt;
    this.show(offer.key);
  }

  button(offer, primary) {
    const { action, label, hint, minor, seats } = offer.prompt;
    const run = async ({ currentTarget }) => {
      if (hasForm(offer.prompt))
        return (this.show(offer.key), this.element.scrollIntoView({ block: "nearest" }));
      currentTarget.disabled = true;
      await attempt(this.deliver(offer, { action }));
      currentTarget.disabled = false;
    };
    const whose = offer.standIn && seats.length === 1 ? `For ${this.players[seats[0]]}: ` : "";
    return button(
      { class: primary && "primary", "data-action": action, onclick: run },
      h("span", {}, whose + label),
      hint && !hasForm(offer.prompt) && !minor && !offer.standIn && h("small", {}, hint),
    );
  }
}
