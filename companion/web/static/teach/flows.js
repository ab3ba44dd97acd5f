// The three ways to teach. Each takes over `page`, and calls `done` to give it back.

import { button, h, openSheet } from "../shared/dom.js";
import { face, faceName } from "../display/faces.js";
import { api } from "../shared/net.js";
import { palette } from "../forms/palette.js";
import {
  complain,
  outlinedPicture,
  photoButtons,
  screen,
  taggedPicture,
  working,
} from "./photo.js";

const V5_WALK = [
  ["blank", "A regular die, blank side up", "It counts for nothing."],
  ["success", "A regular die, success up", "Usually a plain ankh."],
  ["critical", "A regular die, critical up", "The ten: usually an ankh with stars."],
  ["hunger-blank", "A Hunger die, blank side up", "It counts for nothing."],
  ["hunger-success", "A Hunger die, success up", "Usually a plain ankh."],
  ["hunger-critical", "A Hunger die, critical up", "The ten: usually an ankh with fangs."],
  ["hunger-skull", "A Hunger die, skull up", "The one: a bestial failure."],
];
const KINDS = { cards: "Cards", d6: "d6", d10: "d10", v5: "V5" };

export const cutOut = ({ id }) => h("img", { src: `/api/lessons/${id}/picture`, alt: "" });
const hint = (...words) => h("p", { class: "hint" }, words);
const quiet = (words, onclick) => button({ class: "quiet", onclick }, words);
const wanted = (kind, label, words) =>
  h("div", { class: "felt wanted" }, face(kind, label), h("p", {}, words));
const added = (answer) => answer.lessons.filter(({ id }) => answer.added.includes(id));
const learned = (lessons) =>
  h(
    "div",
    { class: "lessons" },
    lessons.map((each) =>
      h("div", { class: "lesson" }, cutOut(each), face(each.kind, each.label, { tile: true })),
    ),
  );

function pickLabel(kind, current, pick, ...more) {
  const sheet = openSheet(
    `What is this ${kind === "cards" ? "card" : "die"}?`,
    more.map(([words, run]) => button({ onclick: () => (sheet.close(), run()) }, words)),
    palette({ kind }, (label) => (sheet.close(), pick(label)), { current }),
  );
}

/** Find a whole card's corners, let them be put right, and teach it. With no `label`, ask for one. */
async function outlineCard(page, { picture, point, label, taught, back }) {
  const found = await working(page, () =>
    api("/api/teaching/outline", { picture: picture.id, point }),
  );
  if (!found) return;
  const [x, y] = point ?? picture.size.map((side) => side / 2);
  const reach = Math.min(...picture.size) / 6;
  const corners =
    found.corners ??
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([a, b]) => [x + a * reach, y + 1.4 * b * reach]);
  const teach = async (name) => {
    const answer = await working(page, () =>
      api("/api/lessons/card", { picture: picture.id, label: name, corners }),
    );
    if (answer) taught(added(answer));
  };
  screen(
    page,
    found.corners ? "Is this the card?" : "Mark the card's corners",
    [
      hint(
        found.corners
          ? "If not, tap the right one, or drag the corners."
          : "I cannot see its edges. Tap the card, or drag a dot to each corner.",
      ),
      outlinedPicture(picture, corners, (tap) =>
        outlineCard(page, { picture, point: tap, label, taught, back }),
      ),
    ],
    h(
      "div",
      { class: "buttons" },
      button({ onclick: back }, "Back"),
      button(
        {
          class: "primary",
          onclick: () => (label ? teach(label) : pickLabel("cards", null, teach)),
        },
        label ? "Teach it as a joker" : "Say what it is",
      ),
    ),
  );
}

export function teachJoker(page, done, lessons = []) {
  const back = () => teachJoker(page, done, lessons);
  const taught = (more) => teachJoker(page, done, [...lessons, ...more]);
  screen(
    page,
    lessons.length ? "Learned. Is there another?" : "Show me the joker",
    [
      wanted(
        "cards",
        "JOKER",
        "Lay it face up, clear of other cards. Photograph it from above, close and without glare.",
      ),
      hint("Show each joker that looks different, and any odd card that serves as one."),
      learned(lessons),
    ],
    [
      photoButtons(page, "cards", ({ picture }) =>
        outlineCard(page, { picture, label: "JOKER", taught, back }),
      ),
      quiet(lessons.length ? "Done" : "Cancel", done),
    ],
  );
}

export function teachDice(page, done, step = 0, lessons = []) {
  if (step === V5_WALK.length) {
    const check = hint(
      "Check that each picture shows the face drawn on it. One that does not can be forgotten on the next page.",
    );
    return screen(
      page,
      "Your dice are learned",
      [learned(lessons), check],
      button({ class: "primary", onclick: done }, "Done"),
    );
  }
  const [label, title, words] = V5_WALK[step];
  const again = () => teachDice(page, done, step, lessons);
  const teach = async (picture, at) => {
    const answer = await working(page, () =>
      api("/api/lessons/pieces", { picture: picture.id, labels: { [at]: label } }),
    );
    if (answer) teachDice(page, done, step + 1, [...lessons, ...added(answer)]);
  };
  const look = ({ picture, pieces }) => {
    if (!pieces.length)
      return complain(page, "I see no die in that picture. Try from above, with more light.");
    const [die] = pieces;
    const slip = die.sure && die.label.replace("hunger-", "") !== label.replace("hunger-", "");
    if (pieces.length === 1 && !slip) return teach(picture, 0);
    const one = pieces.length === 1;
    screen(
      page,
      one ? `Is this the ${faceName("v5", label)}?` : `Tap the ${faceName("v5", label)}`,
      [
        one && hint(`I would have taken it for a ${faceName("v5", die.label)}.`),
        taggedPicture(picture, "v5", pieces, (at) => teach(picture, at)),
      ],
      h(
        "div",
        { class: "buttons" },
        button({ onclick: again }, "Take another"),
        one && button({ class: "primary", onclick: () => teach(picture, 0) }, "Yes, teach it"),
      ),
    );
  };
  const state = (at) => (at < step ? "past" : at === step ? "now" : "");
  screen(
    page,
    title,
    [
      h(
        "div",
        { class: "walk", role: "img", "aria-label": `Face ${step + 1} of 7` },
        V5_WALK.map(([each], at) => h("span", { class: state(at) }, face("v5", each))),
      ),
      wanted("v5", label, `${words} Lay one die on the table, and photograph it from above.`),
      learned(lessons),
    ],
    [
      photoButtons(page, "v5", look),
      h(
        "div",
        { class: "buttons" },
        quiet("Stop", done),
        quiet("Skip this face", () => teachDice(page, done, step + 1, lessons)),
      ),
    ],
  );
}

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
