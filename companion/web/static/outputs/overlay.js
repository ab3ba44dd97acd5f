// The overlay for a stream. It only reads, and goes blank when its address is revoked.

import { drawBanner, drawBlocks } from "../display/blocks.js";
import { $, h, put } from "../shared/dom.js";

const EVERY = 400;
let drawn;

function draw(game) {
  if (JSON.stringify(game) === drawn) return;
  drawn = JSON.stringify(game);
  const evidence = game?.evidence.filter(({ folded }) => !folded);
  put($("#verdict"), game?.verdict && [drawBanner(game.verdict), drawBlocks(evidence)]);
  put(
    $("#scores"),
    game && [h("p", { class: "status" }, game.status), drawBlocks(game.players, game)],
  );
}

async function look() {
  const answer = await fetch(`${location.pathname}/state`).catch(() => null);
  const state = answer?.ok ? await answer.json().catch(() => null) : null;
  draw(state?.game ?? null);
  if (answer?.status !== 404) setTimeout(look, EVERY);
}

look();
