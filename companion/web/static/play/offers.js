// What the dock has to offer: this phone's prompts, and those of players who have no phone.

import { draftName } from "../forms/drafts.js";

export const hasForm = (prompt) => Boolean(prompt.fields || prompt.deferred);

const covers = (own, lent) =>
  own.action === lent.action &&
  (!own.seats || lent.seats.every((seat) => own.seats.includes(seat)));

/** Each is `{prompt, name, standIn, small}`, where `name` is that of its draft. */
export function offersOf(game) {
  const lent = game.stand_in.filter((prompt) => !game.prompts.some((own) => covers(own, prompt)));
  // The only phone at the table makes everyone's moves, with no more taps than its own.
  const runsAll = game.taken.length === 1 && game.prompts.every(({ minor }) => minor);
  const offer = (standIn) => (prompt) => ({
    prompt,
    standIn,
    name: draftName(game, prompt),
    small: prompt.minor || (standIn && !runsAll),
  });
  return [...game.prompts.map(offer(false)), ...lent.map(offer(true))];
}

/** The offer that the camera's proposal answers. */
export const proposedIn = (offers, { proposal, camera_seats: seats }) =>
  offers.find(
    ({ prompt }) =>
      prompt.action === proposal?.action && String(prompt.seats ?? []) === String(seats),
  );
