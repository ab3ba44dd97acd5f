// Teaching a joker or an odd card by its whole picture.

import { button, h } from "../shared/dom.js";
import { api } from "../shared/net.js";
import { added, hint, learned, pickLabel, quiet, wanted } from "./parts.js";
import { outlinedPicture, photoButtons, screen, working } from "./photo.js";

/** Find a whole card's corners, let them be put right, and teach it. With no `label`, ask for one. */
export async function outlineCard(page, { picture, point, label, taught, back }) {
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
