// Teaching any card or die that is misread, by putting a photo's pieces right.

import { button, h } from "../shared/dom.js";
import { face } from "../display/faces.js";
import { api } from "../shared/net.js";
import { added, hint, learned, pickLabel, quiet, wanted } from "./parts.js";
import { photoButtons, screen, taggedPicture, working } from "./photo.js";
import { outlineCard } from "./whole-card.js";

const KINDS = { cards: "Cards", d6: "d6", d10: "d10", v5: "V5" };

export function teachMisread(page, done, kind = "cards", lessons = []) {
  const restart = (more) => teachMisread(page, done, kind, [...lessons, ...more]);
  const option = ([each, name]) =>
    button(
      {
        "aria-pressed": String(each === kind),
        onclick: () => teachMisread(page, done, each, lessons),
      },
      name,
    );
  screen(
    page,
    lessons.length ? "Learned. Anything else?" : "Show me what is misread",
    [
      h("div", { class: "segments" }, Object.entries(KINDS).map(option)),
      wanted(
        kind,
        { cards: "QC", v5: "success" }[kind] ?? "6",
        "Lay it out with a few others from its set, and above all with the one that it is taken for.",
      ),
      hint("I learn from every piece in the picture."),
      learned(lessons),
    ],
    [
      photoButtons(page, kind, ({ picture, pieces }) =>
        putRight(page, kind, picture, pieces, restart),
      ),
      quiet(lessons.length ? "Done" : "Cancel", done),
    ],
  );
}

/** Every piece of one picture, to be corrected and then taught together. */
function putRight(page, kind, picture, pieces, finish, whole = []) {
  const again = (more = []) => putRight(page, kind, picture, pieces, finish, [...whole, ...more]);
  const set = (at, change) => (Object.assign(pieces[at], change), again());
  const missed = (point) =>
    outlineCard(page, { picture, point, taught: again, back: () => again() });
  // What was read on a joker may be any part of its art, so it is taught by its whole picture.
  const asJoker = (at) => {
    const [left, top, right, bottom] = picture.boxes[at];
    const taught = (more) => ((pieces[at].dropped = true), again(more));
    outlineCard(page, {
      picture,
      point: [(left + right) / 2, (top + bottom) / 2],
      label: "JOKER",
      taught,
      back: () => again(),
    });
  };
  const pick = (at) => (label) =>
    label === "JOKER" ? asJoker(at) : set(at, { label, changed: true });
  const open = (at) =>
    pickLabel(kind, pieces[at].label, pick(at), ["Leave it out", () => set(at, { dropped: true })]);
  const named = [...pieces.entries()].filter(([, { label, dropped }]) => label && !dropped);
  const teach = async () => {
    const labels = Object.fromEntries(named.map(([at, { label }]) => [at, label]));
    const answer = await working(page, () =>
      api("/api/lessons/pieces", { picture: picture.id, labels }),
    );
    if (answer) finish([...whole, ...added(answer)]);
  };
  const key = ([at, { label, sure, changed }]) =>
    button(
      {
        class: ["bare", !sure && !changed && "unsure"],
        "data-piece": label,
        onclick: () => open(at),
      },
      h("span", { class: ["piece", changed && "hit"] }, face(kind, label)),
    );
  screen(
    page,
    pieces.length ? "Put right whatever is wrong" : "I read nothing here",
    [
      hint(
        kind === "cards"
          ? "Tap a card to change it. Tap one that I missed in the picture."
          : "Tap a die to change it.",
      ),
      taggedPicture(picture, kind, pieces, open, kind === "cards" && missed),
      named.length > 0 &&
        h("div", { class: "felt" }, h("div", { class: "pieces" }, named.map(key))),
      learned(whole),
    ],
    h(
      "div",
      { class: "buttons" },
      button({ onclick: () => finish(whole) }, "Back"),
      named.length > 0 &&
        button(
          { class: "primary", onclick: teach },
          named.length === 1
            ? "It is right: teach it"
            : `All ${named.length} are right: teach them`,
        ),
    ),
  );
}
