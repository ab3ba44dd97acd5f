// The teaching page: the profile in use, the three ways to teach, and what has been learned.

import { $, button, confirmFirst, h, icon, openSheet, put } from "../shared/dom.js";
import { face, faceName } from "../display/faces.js";
import { drawField } from "../forms/fields.js";
import { api, attempt } from "../shared/net.js";
import { correctionsPanel } from "./corrections.js";
import { teachMisread } from "./misread.js";
import { cutOut } from "./parts.js";
import { teachDice } from "./v5-dice.js";
import { teachJoker } from "./whole-card.js";

const page = $("#teach");
const WAYS = [
  [teachJoker, "cards", "JOKER", "A joker or an odd card", "One photo. It needs no index."],
  [teachDice, "v5", "hunger-skull", "My V5 dice", "Each of the seven faces in turn."],
  [
    teachMisread,
    "cards",
    "QC",
    "Something that is misread",
    "Any card or die that is wrong, unsure or missed.",
  ],
];
let taught;

const chosen = () => taught.profiles.find(({ id }) => id === taught.profile);
const send = async (path, body, method) => draw(await api(path, body, { method }));
const refresh = () => attempt(send("/api/teaching"));

/** Name a new profile, or change or remove the one given. */
function editProfile(profile, then = () => {}) {
  const name = h("input", {
    type: "text",
    maxlength: 40,
    required: true,
    value: profile?.name ?? (taught.profiles.length ? "" : "My pieces"),
  });
  const keeps = drawField({
    type: "toggle",
    name: "keeps",
    label: "Save corrections made in play",
    default: profile?.keeps_corrections ?? true,
    hint: "Each keeps a thumbnail of a card's corners or a die's face.",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const save = async (event) => {
    event.preventDefault();
    const body = { name: name.value, keeps_corrections: keeps.value() };
    try {
      await (profile
        ? send(`/api/profiles/${profile.id}`, body, "PUT")
        : send("/api/profiles", body));
    } catch (error) {
      return put(problem, error.message);
    }
    sheet.close();
    then();
  };
  const remove = () => {
    sheet.close();
    confirmFirst(`Remove ${profile.name} and all that it has learned?`, "Remove", () =>
      attempt(send(`/api/profiles/${profile.id}`, null, "DELETE")),
    );
  };
  const sheet = openSheet(
    profile ? "This profile" : "A new profile",
    h(
      "form",
      { class: "stack tight", onsubmit: save },
      h("label", { class: "field" }, h("span", { class: "label" }, "Name"), name),
      keeps.element,
      problem,
      h("button", { class: "primary" }, profile ? "Save" : "Make the profile"),
      profile &&
        "host" in page.dataset &&
        button({ class: "danger", onclick: remove }, "Remove this profile"),
    ),
  );
}

const withProfile = (action) => () => (taught.profile ? action() : editProfile(null, action));

function start(flow) {
  history.pushState("teaching", "");
  flow(page, () => history.back());
}

function drawProfiles() {
  const option = ({ id, name }) =>
    button(
      {
        "aria-pressed": String(id === taught.profile),
        onclick: () => attempt(send("/api/teaching/profile", { profile: id })),
      },
      h("bdi", {}, name),
    );
  return h(
    "section",
    { class: "panel stack tight" },
    h("h2", {}, "Profile in use"),
    h("div", { class: "chips" }, [...taught.profiles, { id: null, name: "None" }].map(option)),
    h(
      "div",
      { class: "buttons" },
      button({ onclick: () => editProfile(null) }, icon("plus"), "New profile"),
      chosen() && button({ onclick: () => editProfile(chosen()) }, "Change this one"),
    ),
  );
}

function openLesson(lesson) {
  const act = (path, method) => () =>
    attempt(send(`/api/lessons/${lesson.id}${path}`, null, method));
  const closing = (action) => () => (sheet.close(), action());
  const sheet = openSheet(
    `Taught as ${faceName(lesson.kind, lesson.label)}`,
    h(
      "div",
      { class: "lesson large" },
      cutOut(lesson),
      face(lesson.kind, lesson.label, { tile: true }),
    ),
    !lesson.checked &&
      h(
        "p",
        { class: "hint" },
        "This was corrected in play. Until you say that it is right, the table only suggests it, and asks. ",
        !lesson.saved && "It is not saved, and lasts until the program stops.",
      ),
    !lesson.removable && h("p", { class: "hint" }, "The host can remove it."),
    h(
      "div",
      { class: "buttons" },
      lesson.removable &&
        button({ class: "danger", onclick: closing(act("", "DELETE")) }, "Forget it"),
      !lesson.checked &&
        button(
          { class: "primary", onclick: closing(withProfile(act("/keep", "POST"))) },
          "It is right: keep it",
        ),
    ),
  );
}

function drawLessons(title, hint, lessons) {
  const tile = (lesson) =>
    button(
      {
        class: "lesson bare",
        "data-lesson": lesson.label,
        "aria-label": faceName(lesson.kind, lesson.label),
        onclick: () => openLesson(lesson),
      },
      cutOut(lesson),
      face(lesson.kind, lesson.label, { tile: true }),
    );
  return (
    lessons.length > 0 &&
    h(
      "section",
      { class: "panel stack tight", "aria-label": title },
      h("h2", {}, title),
      h("p", { class: "hint" }, hint),
      h("div", { class: "lessons" }, lessons.map(tile)),
    )
  );
}

function draw(latest) {
  taught = latest;
  if (history.state) return;
  const way = ([flow, kind, label, name, words]) =>
    button(
      { class: "way", onclick: withProfile(() => start(flow)) },
      face(kind, label),
      h("span", {}, h("b", {}, name), h("small", {}, words)),
    );
  put(
    page,
    taught.problems.map((problem) => h("p", { class: "problem" }, problem)),
    h("div", { class: "panel ways" }, WAYS.map(way)),
    drawLessons(
      "Corrected in play",
      "Tap one to confirm it or to forget it.",
      taught.lessons.filter((each) => !each.checked),
    ),
    drawProfiles(),
    drawLessons(
      "Taught",
      "Tap one to see it or to forget it.",
      taught.lessons.filter((each) => each.checked),
    ),
    "host" in page.dataset && correctionsPanel(),
    h(
      "p",
      { class: "hint" },
      "Photos are kept only if the host turns that on. A profile holds only small cut-outs of the pieces, on the computer that runs the table.",
    ),
  );
}

history.replaceState(null, "");
addEventListener("popstate", () => (history.replaceState(null, ""), refresh()));
refresh();
