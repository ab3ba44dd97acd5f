// The question before a move that ends the game.

import { ask, h } from "../shared/dom.js";

/** Says that ending now would drop what has been entered in `form`. */
export const unfinishedWarning = (form) =>
  form &&
  h(
    "p",
    { class: "text warn", "data-unfinished": true },
    `What has been entered for “${form.prompt.label}” is not in the game yet, and would not count.`,
  );

/** Gives whether to go on. `unfinished` is a form with entries that the move would drop. */
export const askFirst = ({ confirm, label }, unfinished) =>
  ask(confirm, unfinishedWarning(unfinished), unfinished ? "Go back to it" : "Cancel", label);
