// Keeping the screen awake, which is each phone's own choice.

import { onEachTap, preference } from "./dom.js";

/**
 * Browsers offer this only over HTTPS or on localhost, and let go whenever the page is hidden.
 * WebKit grants it first only to a tap.
 */
export function stayAwake() {
  let held = false;
  const hold = async () => {
    if (held || document.hidden || preference.get("awake") === "off") return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      held = true;
      lock.onrelease = () => (held = false);
    } catch {}
  };
  onEachTap(hold);
  document.addEventListener("visibilitychange", hold);
  hold();
}
