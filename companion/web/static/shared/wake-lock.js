// Keeping the screen awake, which is each phone's own choice.

import { onEachTap, preference } from "./dom.js";

/**
 * Browsers offer this only over HTTPS or on localhost, and let go whenever the page is hidden.
 * WebKit grants it first only to a tap.
 */
export function stayAwake() {
  let lock;
  const hold = async () => {
    if (document.hidden || preference.get("awake") === "off" || lock?.released === false) return;
    lock = (await navigator.wakeLock?.request("screen").catch(() => {})) ?? lock;
  };
  onEachTap(hold);
  document.addEventListener("visibilitychange", hold);
  hold();
}
