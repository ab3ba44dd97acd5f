// The table answers so quickly that a tap meant for one screen can land on the next: the second
// half of a double tap, or a finger already falling when another phone's move arrived.

import { toast } from "./dom.js";

const AFTER_SENDING = 600;
const AFTER_REDRAWING = 350; // shorter, since the next tap of a quick claim may well fall there
const REACTION = 300;
const NEAR = 30;

let tap = { count: 0 };
let sent = { until: -Infinity };
let moved = -Infinity;

/** The last tap has sent a change. */
export const noteSent = () => (sent = { ...tap, until: performance.now() + AFTER_SENDING });

/** The last tap has put other buttons where it fell. */
export const noteRedrawn = () => (sent = { ...tap, until: performance.now() + AFTER_REDRAWING });

/** The game on the screen has changed. */
export const noteMove = () => (moved = performance.now());

function noteTap({ clientX: x, clientY: y, pointerType }) {
  tap = { x, y, finger: pointerType === "touch", count: tap.count + 1 };
}

function dropStray(event) {
  const finger = tap.finger && event.detail > 0;
  const quick = finger && performance.now() < sent.until;
  const second = event.detail === 2 && sent.count === tap.count - 1;
  const double = (quick || second) && Math.hypot(tap.x - sent.x, tap.y - sent.y) < NEAR;
  const late =
    finger &&
    performance.now() - moved < REACTION &&
    event.target.closest("[data-action], #undo, #redo");
  if (!double && !late) return;
  event.preventDefault();
  event.stopPropagation();
  if (!double) toast("The game has just moved on. Tap again if you mean it.", { tone: "warn" });
}

addEventListener("pointerdown", noteTap, true);
addEventListener("click", dropStray, true);
addEventListener("sheet", noteRedrawn);
