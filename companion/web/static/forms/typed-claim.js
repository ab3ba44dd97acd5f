// A claim typed as people say it. It shows how the words are understood before anything is sent.

import { button, h, icon, put } from "../shared/dom.js";
import { api } from "../shared/net.js";

const understand = (text) =>
  api(`/api/claim?${new URLSearchParams({ text })}`).catch(({ message }) => ({ error: message }));

/** `accept(claim)` gets the claim in the referee's own words. */
export function typedClaim(label, { accept, cancel }) {
  const understood = h("p", { class: "hint", "data-understood": true, "aria-live": "polite" });

  async function check(submitted) {
    const text = input.value.trim();
    const { claim, error } = text ? await understand(text) : {};
    if (text !== input.value.trim() || !input.isConnected) return;
    understood.className = submitted && error ? "problem" : "hint";
    // Half a claim is no mistake yet.
    put(understood, claim ? ["Understood as ", h("b", {}, claim)] : submitted && error);
    if (submitted && claim) accept(claim);
  }

  const input = h("input", {
    type: "text",
    maxlength: 200,
    "aria-label": label,
    autocapitalize: "none",
    oninput: () => check(false),
  });
  return [
    h(
      "form",
      { class: "typed", onsubmit: (event) => (event.preventDefault(), check(true)) },
      button({ class: "quiet", "aria-label": "Back", onclick: cancel }, icon("back")),
      input,
      h("button", {}, "OK"),
    ),
    understood,
  ];
}
