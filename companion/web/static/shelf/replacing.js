// Putting another game on the table asks first, if one is being played.

import { ask, h } from "../shared/dom.js";
import { api, change } from "../shared/net.js";

/** Send the request that does it, and go to the game. Gives false if its sender thought better. */
export async function putOnTable(name, path, body = {}) {
  const { game } = await api("/api/state");
  const running = game && !game.result;
  if (running) {
    const secret = game.hiding && " The camera stays covered until its cards are put away.";
    const words = [`${game.name} is on the table, with ${game.players.join(", ")}.`, secret];
    const note = "It will be paused on every phone, and can be resumed from the shelf.";
    const content = [h("p", {}, words), h("p", { class: "hint" }, note)];
    if (!(await ask(`Change to ${name}?`, content, "Cancel", "Change the game"))) return false;
  }
  await change(path, { ...body, replacing: running ? game.id : 0 });
  location.href = "/play";
  return true;
}
