// A referee: one form and its verdict, with no game set up and nothing stored.

import { drawBanner, drawBlocks, rowsOf } from "../display/blocks.js";
import { speak } from "../shared/speech.js";
import { $, h, put } from "../shared/dom.js";
import { drawField, valuesOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { api, attempt, follow } from "../shared/net.js";
import { sameLabels } from "../forms/editor.js";

const about = JSON.parse($("#referee").dataset.about);
const options = about.options.map((field) => drawField(field, { changed: () => attempt(build()) }));
let form;

async function judge(move) {
  put($("#last"));
  const { text, verdict, evidence } = await api(`/api/referees/${about.id}/verdict`, {
    ...move,
    options: valuesOf(options),
  });
  // The form below already shows all the cards.
  const repeats = (block, at) =>
    at > 0 && block.faces && form.editor && sameLabels(block.faces, form.editor.all);
  const shown = (evidence ?? []).filter((block, at) => !repeats(block, at));
  put(
    $("#last"),
    verdict ? drawBanner(verdict) : h("p", { class: "text" }, text),
    drawBlocks(shown),
  );
  form.editor?.close();
  form.editor?.ask(null);
  form.editor?.highlight(rowsOf(evidence));
  form.judged = true;
  speak(verdict?.text, verdict?.detail);
  scrollTo(0, 0);
}

/** A verdict must never stand over cards that it was not about. */
function withdraw() {
  put($("#last"));
  if (form.editor) form.editor.rows = [];
}

async function build() {
  const chosen = valuesOf(options);
  const { prompts } = await api(`/api/referees/${about.id}/form`, { options: chosen });
  if (JSON.stringify(chosen) !== JSON.stringify(valuesOf(options))) return;
  const before = form?.editor;
  const query = () => ({ referee: about.id, options: JSON.stringify(chosen) });
  form = new Form(prompts[0], judge, { query, edited: withdraw });
  if (before && form.editor) form.editor.load({ zones: before.zones, pictures: before.pictures });
  put($("#last"));
  put($("#form"), form.element);
}

put(
  $("#options"),
  options.map((option) => option.element),
);
follow(() => form?.drawFooter());
attempt(build());
