// Keeping the screen awake, which is each phone's own choice.

import { preference } from "./dom.js";

/** Browsers offer this only over HTTPS or on localhost, and let go whenever the page is hidden. */
export function stayAwake() {
  const hold = () => {
    if (!document.hidden && preference.get("awake") !== "off")
      navigator.wakeLock?.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", hold);
  hold();
}
