// What the three ways to teach have in common. Each takes over `page`, and calls `done` to give it back.

import { button, h, openSheet } from "../shared/dom.js";
import { face } from "../display/faces.js";
import { palette } from "../forms/palette.js";

export const cutOut = ({ id }) => h("img", { src: `/api/lessons/${id}/picture`, alt: "" });
export const hint = (...words) => h("p", { class: "hint" }, words);
export const quiet = (words, onclick) => button({ class: "quiet", onclick }, words);
export const wanted = (kind, label, words) =>
  h("div", { class: "felt wanted" }, face(kind, label), h("p", {}, words));
export const added = (answer) => answer.lessons.filter(({ id }) => answer.added.includes(id));
export const learned = (lessons) =>
  h(
    "div",
    { class: "lessons" },
    lessons.map((each) =>
      h("div", { class: "lesson" }, cutOut(each), face(each.kind, each.label, { tile: true })),
    ),
  );

export function pickLabel(kind, current, pick, ...more) {
  const sheet = openSheet(
    `What is this ${kind === "cards" ? "card" : "die"}?`,
    more.map(([words, run]) => button({ onclick: () => (sheet.close(), run()) }, words)),
    palette({ kind }, (label) => (sheet.close(), pick(label)), { current }),
  );
}
