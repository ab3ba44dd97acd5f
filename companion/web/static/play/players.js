// The Players sheet: who holds this phone, who joins, sits out or leaves, and ending the game.

import { drawField, valuesOf } from "../forms/fields.js";
import { button, confirmFirst, h, openSheet, put } from "../shared/dom.js";
import { api, attempt, change, follow, state } from "../shared/net.js";
import { post } from "../shared/outbox.js";
import { stampOf } from "../shared/stored.js";
import { unfinishedWarning } from "./ask-first.js";
import { introduce, nameForm, seatButtons } from "./seats.js";

let open;
follow(() => open?.sheet.open && attempt(open.draw()));

/** `unfinished()` gives a form whose entries would be dropped if the game ended. */
export function openPlayers({ unfinished, newcomer = false }) {
  open = new PlayersSheet(unfinished, newcomer);
  attempt(open.draw());
}

class PlayersSheet {
  constructor(unfinished, newcomer) {
    Object.assign(this, { unfinished, newcomer, game: state.game });
    const part = () => h("div", { class: "stack tight" });
    Object.assign(this, { list: part(), joining: part(), seats: part(), ending: part() });
    this.sheet = openSheet("Players", this.seats, this.list, this.joining, this.ending);
    this.sheet.classList.add("players-sheet");
    this.drawSeats();
  }

  send({ action, label }, values) {
    const body = { action, values, revision: this.game.revision };
    return post("/api/move", body, { label, draft: `${action} ${JSON.stringify(values)}` });
  }

  async draw() {
    const { game, you } = state;
    if (stampOf(game) !== stampOf(this.game)) return this.sheet.close();
    const look = JSON.stringify([game.revision, game.taken, game.waiting, you]);
    if (look === this.look) return;
    this.look = look;
    const { prompts, mid_round: midRound } = await api("/api/roster");
    if (look !== this.look) return;
    const offered = Object.fromEntries(prompts.map((prompt) => [prompt.action, prompt]));
    this.drawSeats();
    this.drawList(offered, midRound);
    this.drawJoining(offered.join);
    const end = offered["end-now"];
    put(
      this.ending,
      end && button({ class: "danger", onclick: () => this.askToEnd(end) }, "End the game now"),
    );
  }

  drawSeats() {
    put(
      this.seats,
      !state.game.private &&
        !this.newcomer && [
          h("h3", {}, "Who is holding this phone?"),
          seatButtons(state, { done: () => this.sheet.close() }),
        ],
    );
  }

  drawList(offered, midRound) {
    const { players, away, waiting, taken, name: game } = state.game;
    const row = (name, seat) => {
      const move = (prompt) => {
        if (!prompt?.fields[0].options.some(({ value }) => value === String(seat))) return null;
        const send = () => attempt(this.send(prompt, { player: String(seat) }));
        // In a game that nobody can come back to, leaving may well end it.
        const onclick = prompt.confirm
          ? () => confirmFirst(`${name} concedes ${game}?`, prompt.label, send)
          : send;
        const words = `${prompt.label}: ${name}`;
        return button({ "aria-label": words, "data-change": prompt.action, onclick }, prompt.label);
      };
      return h(
        "li",
        { "data-player": seat },
        h("span", {}, h("bdi", {}, name), away[seat] && h("small", {}, away[seat])),
        h(
          "div",
          { class: "chips" },
          ["come-back", "sit-out", "leave"].map((action) => move(offered[action])),
        ),
      );
    };
    const turnOut = (seat) => {
      const words = `Remove ${players[seat]}'s phone`;
      const remove = () => attempt(change(`/api/seats/${seat}`, {}, "DELETE"));
      const onclick = () => confirmFirst(`${words} from the table?`, "Remove", remove);
      return button({ onclick }, words);
    };
    const phones = state.you.host ? taken.filter((seat) => seat !== state.you.seat) : [];
    const callOff = () => attempt(change("/api/waiting", {}, "DELETE"));
    put(
      this.list,
      !this.newcomer && h("ul", { class: "roster" }, players.map(row)),
      waiting.length > 0
        ? h(
            "div",
            { class: "text warn waiting" },
            h("span", {}, `After this round: ${waiting.join(", ")}.`),
            button({ onclick: callOff }, "Call off"),
          )
        : midRound && h("p", { class: "hint" }, "A change takes effect when this round is over."),
      phones.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, "Phones"),
          h("div", { class: "chips" }, phones.map(turnOut)),
        ),
    );
  }

  /** Drawn again only if it asks something else, since someone may be typing in it. */
  drawJoining(prompt) {
    const shape = JSON.stringify(prompt ?? null);
    if (shape === this.shape) return;
    this.shape = shape;
    const typed = this.joining.querySelector("input")?.value;
    const mine = this.newcomer;
    const fields = (prompt?.fields ?? []).slice(1).map((field) => drawField(field));
    const join = async (name) => {
      if (prompt) await this.send(prompt, { ...valuesOf(fields), name });
      if (mine) (await introduce(name), this.sheet.close());
    };
    const box = {
      label: mine ? "Your name" : "A newcomer's name",
      submit: prompt ? (mine ? "Join" : "Add") : "OK",
      value: typed ?? (mine && state.you.name),
    };
    put(
      this.joining,
      mine && !prompt && h("p", { class: "hint" }, "Nobody can join this game, but you can watch."),
      (prompt || mine) &&
        nameForm(
          box,
          join,
          fields.map(({ element }) => element),
        ),
    );
  }

  askToEnd(prompt) {
    const end = (values, words) =>
      button(
        {
          class: "danger",
          onclick: () => (sheet.close(), this.sheet.close(), attempt(this.send(prompt, values))),
        },
        words,
      );
    const sheet = openSheet(
      `End ${state.game.name} now, for everyone?`,
      unfinishedWarning(this.unfinished()),
      prompt.hint && h("p", { class: "text warn" }, prompt.hint),
      prompt.fields && end({ counts: true }, "End it, and count it as it stands"),
      end({}, "End it, with no result"),
      button({ onclick: () => sheet.close() }, "Play on"),
    );
  }
}
