// Who holds this phone. It is asked once, and the table remembers it from game to game.

import { button, h, icon } from "../shared/dom.js";
import { attempt, change } from "../shared/net.js";

/** Whether this phone has yet to say who is holding it. */
export const undecided = ({ game, you, demo }) =>
  !demo &&
  you.seat === null &&
  you.name === null &&
  game.players.length > 1 &&
  !game.private &&
  !game.result;

export const introduce = (name) => change("/api/me", { name });

/** A box for a name, which `use(name)` is given. `between` goes before its button. */
export function nameForm({ label, submit, value }, use, ...between) {
  const input = h("input", {
    type: "text",
    maxlength: 40,
    value,
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "words",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = async (event) => {
    event.preventDefault();
    problem.replaceChildren();
    try {
      await use(input.value);
      input.value = "";
    } catch (error) {
      problem.replaceChildren(error.message);
    }
  };
  return h(
    "form",
    { class: "stack tight", onsubmit: send },
    h("div", { class: "typed" }, input, h("button", {}, submit)),
    between,
    problem,
  );
}

/** `other()` is for someone who is not among the players. */
export function seatButtons({ game, you }, { done = () => {}, other } = {}) {
  const sit = (seat) => () => (done(), attempt(change("/api/seat", { seat })));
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
    h(
      "div",
      { class: "buttons" },
      button({ "data-sit": "table", onclick: sit(null) }, "I play for everyone"),
      other && button({ "data-newcomer": true, onclick: other }, icon("plus"), "I am new"),
    ),
  );
}
