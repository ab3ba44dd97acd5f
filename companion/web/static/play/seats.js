// Taking a seat, or running the game for everyone.

import { button, confirmFirst, h, openSheet, preference } from "../shared/dom.js";
import { attempt, change } from "../shared/net.js";

const company = (game) => JSON.stringify(game.players);

/** Whether this phone has yet to say who is holding it. */
export const undecided = ({ game, you, demo }) =>
  !demo &&
  you.seat === null &&
  game.players.length > 1 &&
  !game.private &&
  !game.result &&
  preference.get("runs") !== company(game);

/** Remember that this phone runs the game for these players. */
export const runFor = (players) => preference.set("runs", company({ players }));

export function seatButtons({ game, you }, done = () => {}) {
  const sit = (seat) => () => {
    if (seat === null) runFor(game.players);
    done();
    attempt(change("/api/seat", { seat }));
  };
  const seat = (name, at) => {
    const taken = game.taken.includes(at) && at !== you.seat;
    return button(
      {
        disabled: taken,
        "aria-pressed": String(at === you.seat),
        "data-sit": at,
        onclick: sit(at),
      },
      h("bdi", {}, name),
      taken && h("small", {}, "on another phone"),
    );
  };
  return h(
    "div",
    { class: "stack tight" },
    h("div", { class: "options third" }, game.players.map(seat)),
    button({ "data-sit": "table", onclick: sit(null) }, "This phone plays for everyone"),
  );
}

export function openSeats(state) {
  const { game, you } = state;
  const remove = (at) => () => {
    sheet.close();
    confirmFirst(`Remove ${game.players[at]}'s phone from the table?`, "Remove", () =>
      attempt(change(`/api/seats/${at}`, {}, "DELETE")),
    );
  };
  const others = game.taken.filter((at) => at !== you.seat);
  const sheet = openSheet(
    "Who is holding this phone?",
    seatButtons(state, () => sheet.close()),
    you.host &&
      h(
        "div",
        { class: "chips" },
        others.map((at) => button({ onclick: remove(at) }, `Remove ${game.players[at]}'s phone`)),
      ),
  );
}
