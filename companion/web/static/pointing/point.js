// The Point button of a form, and what becomes of its reading.

import { valuesOf } from "../forms/fields.js";
import { button, icon } from "../shared/dom.js";
import { state } from "../shared/net.js";
import { filmingStream } from "../camera/lens.js";
import { Viewfinder } from "./viewfinder.js";

/** Browsers give a page the camera only on HTTPS, or on the computer that serves it. */
export const canPoint = Boolean(navigator.mediaDevices?.getUserMedia);

export function pointButton(form, main) {
  // The picture of a phone on a stand is the table's, which this seat may not see just now.
  if (filmingStream() && !state?.you.may_watch) return null;
  const onclick = () => (canPoint ? point(form) : goSecure());
  return button(
    { class: main && canPoint && "primary", "data-tool": "point", onclick },
    icon("point"),
    "Point",
  );
}

function goSecure() {
  location.assign(`/secure?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

function point(form) {
  new Viewfinder({
    title: form.prompt.label,
    kind: form.editor.field.kind,
    query: form.readingQuery(),
    count: Number(valuesOf(form.fields).dealt) || null, // the quick referee asks for it in its form
    isWanted: () => !form.closed,
    take: (draft) => form.takeReading(draft, { whole: true }),
  }).open();
}
