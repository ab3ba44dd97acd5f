// A prompt that several players answer, each from their own phone.

import { shortName } from "../display/faces.js";
import { h } from "../shared/dom.js";

/** The prompt cut down to this seat's parts and those of players with no phone, or else null. */
export function ownShare(prompt, { taken }, seat) {
  const { parts = [] } = prompt;
  const own = parts.filter(({ seats }) => seats.includes(seat));
  const spare = parts.filter(({ seats }) => !seats.some((each) => taken.includes(each)));
  if (!own.length || own.length + spare.length === parts.length) return null;
  const isShown = ({ name }) => [...own, ...spare].some((part) => part.name === name);
  const fields = prompt.fields
    .map((field) => (field.zones ? { ...field, zones: field.zones.filter(isShown) } : field))
    .filter((field) => (field.zones ? field.zones.length : isShown(field)));
  return {
    prompt: { ...prompt, fields, submit: spare.length ? "Send these" : "Send mine" },
    own: own.map(({ name }) => name),
  };
}

/** Which parts are in, and who is still awaited. */
export function drawProgress(prompt, { values, pieces }, always) {
  const kind = prompt.fields.find((field) => field.zones)?.kind;
  const places = prompt.fields.flatMap((field) => field.zones ?? field);
  const parts = prompt.parts.map(({ name }) => ({
    label: places.find((place) => place.name === name).label,
    sent: values[name] ?? pieces[name]?.map(({ label }) => shortName(kind, label)).join(" "),
  }));
  const [arrived, awaited] = [true, false].map((is) =>
    parts.filter(({ sent }) => (sent !== undefined) === is),
  );
  return (
    (always || arrived.length > 0) && [
      arrived.map(({ label, sent }) =>
        h("span", { class: "badge in" }, "✓ ", h("bdi", {}, label), ` ${sent}`),
      ),
      awaited.length > 0 && `Waiting for ${awaited.map(({ label }) => label).join(", ")}`,
    ]
  );
}
