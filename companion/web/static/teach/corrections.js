// The host's panel for keeping corrected pictures, to train the models on.

import { drawField } from "../forms/fields.js";
import { button, confirmFirst, h, put } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";

export function correctionsPanel() {
  const panel = h("section", { id: "corrections", class: "panel stack tight" });
  const send = (body, method) => attempt(api("/api/corrections", body, { method }).then(draw));
  function draw({ keeping, pictures, problem }) {
    const field = {
      type: "toggle",
      name: "keeping",
      label: "Keep corrected pictures",
      default: keeping,
      hint: "The whole picture is saved on this computer, with all that it shows.",
    };
    const keep = drawField(field, { changed: () => send({ keeping: keep.value() }) });
    const count = `${pictures} picture${pictures === 1 ? "" : "s"}`;
    const remove = () => confirmFirst(`Delete ${count}?`, "Delete", () => send(null, "DELETE"));
    put(
      panel,
      h("h2", {}, "Data for training"),
      keep.element,
      problem && h("p", { class: "problem" }, problem),
      pictures > 0 &&
        h(
          "div",
          { class: "buttons" },
          h("a", { class: "button", href: "/api/corrections.zip", download: true }, `Export ${count}`),
          button({ class: "danger", onclick: remove }, "Delete them"),
        ),
    );
  }
  send();
  return panel;
}
