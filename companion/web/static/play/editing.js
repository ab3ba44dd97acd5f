// Changing a move that has been made: in its own form, or one piece of it in two taps.

import { PiecesEditor } from "../forms/editor.js";
import { fitDraft } from "../forms/drafts.js";
import { Form } from "../forms/form.js";
import { openChange } from "../forms/picker.js";
import { ask, button, h, openSheet } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";
import { post, unsent, watchOutbox } from "../shared/outbox.js";

export const editName = (entry) => `edit ${entry}`;

/** Gives whether it was made. If later moves would be lost, they are shown first. */
export async function sendEdit({ id, text }, change) {
  const label = `the change to “${text.replace(/\.$/, "")}”`;
  try {
    await post("/api/edit", { ...change, entry: id }, { label, draft: editName(id) });
    return true;
  } catch (error) {
    if (!error.lost) throw error;
    const lose = error.lost.map((lost) => lost.id);
    return (await agreeToLose(error)) && sendEdit({ id, text }, { ...change, lose });
  }
}

function agreeToLose({ message, lost }) {
  const line = ({ text, why }) => h("li", {}, h("b", {}, text), h("p", { class: "hint" }, why));
  const list = h("ol", { class: "lost stack tight" }, lost.map(line));
  return ask(message, list, "Leave it as it is", "Change it anyway");
}

let shown;
watchOutbox(() => shown?.form.showUnsent(unsent(editName(shown.id))));

/** `move` is as GET /api/moves gives it, and `draft` what to lay over it. */
function openEdit(move, draft = {}) {
  const fields = move.prompt.fields?.map((f) => (f.zones ? { ...f, camera: false, hint: "", query: null } : f));
  const prompt = { ...move.prompt, fields, hint: "", extras: [], submit: "Save the change" };
  const send = async (change) => (await sendEdit(move, change)) && sheet.close();
  const form =
    fields &&
    new Form(prompt, ({ values, pieces, confirmed }) => send({ values, pieces, confirmed }));
  const remove = async () =>
    (await ask("Remove this move?", h("p", {}, move.text), "Keep it", "Remove it")) &&
    attempt(send({ remove: true }));
  const sheet = openSheet(
    "Change this move",
    h("p", { class: "text said" }, move.text),
    form?.element,
    button({ class: "danger", "data-remove": true, onclick: remove }, "Remove this move"),
  );
  if (!form) return;
  const { values = {}, zones = {}, pictures = [], question } = fitDraft(prompt, draft);
  const entered = Object.entries(zones).filter(([, pieces]) => pieces.length);
  if (!form.alone) form.suggest(move.values);
  form.restore({
    values,
    zones: { ...move.pieces, ...Object.fromEntries(entered) },
    pictures: pictures.length ? pictures : move.pictures,
    question,
  });
  shown = { id: move.id, form };
}

export const editWith = async (id, draft) => openEdit(await api(`/api/moves/${id}`), draft);

export const editMove = (id) => attempt(editWith(id));

/** Edit the move behind a line of a score sheet. */
export const editSubject = (subject) =>
  attempt(api(`/api/moves?${new URLSearchParams({ subject })}`).then(openEdit));

/**
 * The first of two taps on a wrong piece in `row`. `entry` is the move whose verdict shows the row,
 * if one does.
 */
export async function fixPiece(row, label, entry) {
  const query = new URLSearchParams({ seat: row.seat, label, ...(entry && { upto: entry }) });
  for (const face of row.faces) query.append("row", face.label);
  const move = await api(row.seat == null ? `/api/moves/${entry}` : `/api/moves?${query}`);
  const field = move.prompt.fields?.find(({ zones }) => zones);
  const indexIn = ({ name }) => move.pieces[name]?.findIndex((seen) => seen.label === label) ?? -1;
  const holders = (field?.zones ?? []).filter(
    (zone) => (move.zone ?? zone.name) === zone.name && indexIn(zone) >= 0,
  );
  if (holders.length !== 1) return openEdit(move);
  const send = () =>
    sendEdit(move, { pieces: editor.zones }).catch(({ question, message }) =>
      openEdit(move, {
        zones: editor.zones,
        question: question ?? { text: message, refusal: true },
      }),
    );
  const editor = new PiecesEditor(field, { ready: send, send });
  editor.load({ zones: move.pieces });
  openChange(editor, holders[0], indexIn(holders[0]));
}

/** What `drawBlocks` needs to make a move's pieces, or with no move the game's, take a tap. */
export const fixing = (entry, hasPieces) => ({
  fix: (row) =>
    (row.seat != null || hasPieces) && ((label) => attempt(fixPiece(row, label, entry))),
  editSubject,
});
