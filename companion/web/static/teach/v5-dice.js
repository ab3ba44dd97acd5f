// Teaching a set of V5 dice, one face at a time.

import { button, h } from "../shared/dom.js";
import { face, faceName } from "../display/faces.js";
import { api } from "../shared/net.js";
import { added, hint, learned, quiet, wanted } from "./parts.js";
import { complain, photoButtons, screen, taggedPicture, working } from "./photo.js";

const FACES = [
  ["blank", "A regular die, blank side up", "It counts for nothing."],
  ["success", "A regular die, success up", "Usually a plain ankh."],
  ["critical", "A regular die, critical up", "The ten: usually an ankh with stars."],
  ["hunger-blank", "A Hunger die, blank side up", "It counts for nothing."],
  ["hunger-success", "A Hunger die, success up", "Usually a plain ankh."],
  ["hunger-critical", "A Hunger die, critical up", "The ten: usually an ankh with fangs."],
  ["hunger-skull", "A Hunger die, skull up", "The one: a bestial failure."],
];

function finish(page, done, lessons) {
  const count = new Set(lessons.map(({ label }) => label)).size;
  const some = `${count} of the ${FACES.length} faces ${count === 1 ? "is" : "are"} learned`;
  const words = count
    ? "Check that each picture shows the face drawn on it. One that does not can be forgotten on the next page."
    : "Every face was skipped, so your dice are read as before.";
  screen(
    page,
    count === FACES.length ? "Your dice are learned" : count ? some : "Nothing was learned",
    [learned(lessons), hint(words)],
    button({ class: "primary", onclick: done }, "Done"),
  );
}

export function teachDice(page, done, step = 0, lessons = []) {
  if (step === FACES.length) return finish(page, done, lessons);
  const [label, title, words] = FACES[step];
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
        FACES.map(([each], at) => h("span", { class: state(at) }, face("v5", each))),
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
