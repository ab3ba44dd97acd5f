// A referee: one form and its verdict, with no game set up and nothing stored.

import { drawBanner, drawBlocks, rowsOf } from "../display/blocks.js";
import { speak } from "../shared/speech.js";
import { $, h, put } from "../shared/dom.js";
import { drawField, valuesOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { api, attempt, follow } from "../shared/net.js";
import { drafts } from "../shared/stored.js";
import { fitDraft } from "../forms/drafts.js";
import { sameLabels } from "../forms/editor.js";

const about = JSON.parse($("#referee").dataset.about);
const options = about.options.map((field) => drawField(field, { changed: () => attempt(build()) }));
const DRAFT = `referee ${about.id}`;
let form, ruledOn;

/** Until its verdict, a challenge outlasts a reload. */
const keep = (draft) => ruledOn || drafts.set(DRAFT, draft);

async function judge(move) {
  put($("#last"));
  const asking = form;
  form.judged = true; // a question is asked anew too, when the claim or the count changes
  $("#new").hidden = false;
  const { text, verdict, evidence } = await api(`/api/referees/${about.id}/verdict`, {
    ...move,
    options: valuesOf(options),
  });
  if (asking !== form || form.changedMeanwhile) return;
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
  ruledOn = valuesOf(form.fields);
  form.spent = true;
  form.drawFooter();
  drafts.delete(DRAFT);
  speak(verdict?.text, verdict?.detail);
  scrollTo(0, 0);
}

/** A verdict must never stand over cards that it was not about. */
function withdraw() {
  put($("#last"));
  if (!form.editor) return;
  form.editor.rows = [];
  if (form.editor.question?.final) form.editor.ask(null);
}

/** The count goes with its cards, unless it has been entered for the next. */
function forgetCount() {
  if (!ruledOn || ruledOn.dealt === valuesOf(form.fields).dealt) form.reset("dealt");
  ruledOn = undefined;
}

/** A changed option keeps the cards. A new challenge starts clean. */
async function build({ clean = false } = {}) {
  const chosen = valuesOf(options);
  const { prompts, idle_options: idle } = await api(`/api/referees/${about.id}/form`, { options: chosen });
  if (JSON.stringify(chosen) !== JSON.stringify(valuesOf(options))) return;
  for (const { field, element } of options) element.hidden = idle.includes(field.name);
  const before = !clean && form?.editor;
  form?.close();
  ruledOn = undefined;
  const query = () => ({ referee: about.id, options: JSON.stringify(chosen) });
  form = new Form(prompts[0], judge, { query, edited: withdraw, cleared: forgetCount, keep });
  if (clean) drafts.delete(DRAFT);
  if (before) form.editor?.load({ zones: before.zones, loose: before.loose, pictures: before.pictures });
  else if (drafts.get(DRAFT)) form.restore(fitDraft(prompts[0], drafts.get(DRAFT)));
  put($("#last"));
  put($("#form"), form.element);
  $("#new").hidden = !form.editor?.all.length;
}

put(
  $("#options"),
  options.map((option) => option.element),
);
$("#new").onclick = () => attempt(build({ clean: true }).then(() => scrollTo(0, 0)));
follow(() => form?.drawFooter());
attempt(build());
