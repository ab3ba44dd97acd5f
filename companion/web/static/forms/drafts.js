// A draft is what has been entered in a form: `{values, zones, loose, pictures, question}`.

import { stampOf } from "../shared/stored.js";

/**
 * Names what a prompt asks, of whom, and which time of asking this is. The name outlasts other
 * players' moves, and comes back with an undo.
 */
export function draftName(game, { action, seats = [], subject, personal }) {
  const asking = subject || (personal ? "" : game.answered[action]);
  return JSON.stringify([stampOf(game), action, seats, asking]);
}

const leaves = (options) => options.flatMap((o) => (o.children ? leaves(o.children) : o.value));

/** The answer as far as `field` can take it, or undefined. */
export function fitValue(field, value) {
  if (value === undefined) return undefined;
  if (field.type === "choice") {
    const fits = value !== null && (field.typed || leaves(field.options).includes(String(value)));
    return fits ? String(value) : undefined;
  }
  if (field.type !== "several" && field.type !== "subset") return value;
  const offered = field.available ?? leaves(field.options);
  return Array.isArray(value) ? value.filter((each) => offered.includes(each)) : undefined;
}

/** What still fits `prompt` of a draft that was made for an earlier form of it. */
export function fitDraft(prompt, { values = {}, zones = {}, ...rest }) {
  const fitted = { values: {} };
  for (const field of prompt.fields ?? []) {
    if (field.type === "pieces") {
      const names = field.zones.map(({ name }) => name);
      const kept = Object.entries(zones).filter(([name]) => names.includes(name));
      const same = kept.length === Object.keys(zones).length;
      const held = kept.length > 0 && { zones: Object.fromEntries(kept) };
      Object.assign(fitted, rest, held, !same && { question: null });
    } else if (fitValue(field, values[field.name]) !== undefined)
      fitted.values[field.name] = fitValue(field, values[field.name]);
  }
  return fitted;
}

export const isEmpty = ({ values = {}, zones = {}, loose = [] }) =>
  !Object.keys(values).length && !Object.values(zones).flat().length && !loose.length;
