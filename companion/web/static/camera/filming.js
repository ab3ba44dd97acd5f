// This phone as the table's camera, on whichever page it shows. Frames go as plain requests,
// because iOS refuses a WebSocket to a server whose certificate was only accepted in the browser.

import { h } from "../shared/dom.js";
import { api, change, follow, state } from "../shared/net.js";
import { Lens } from "./lens.js";

const PICTURE = { longestSide: 1920, quality: 0.85, films: true };
const FRAME_GAP = 100;
const RETRY_GAP = 1000;
const TIMEOUT = 5000;
const ROUTE = "/api/camera/filming";

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Kept for this tab, so that it goes on after a reload and on the next page. */
const wish = {
  get: () => quietly(() => sessionStorage.getItem("filming")),
  set: (on) => quietly(() => sessionStorage.setItem("filming", on ? "on" : "")),
};

function quietly(useStorage) {
  try {
    return useStorage();
  } catch {
    return null; // private browsing may refuse
  }
}

class Filming {
  video = Object.assign(h("video", { id: "video", playsinline: true, "aria-hidden": "true" }), { muted: true });
  /** `off`, `starting`, `sending`, or `trying` to send again. */
  status = "off";
  /** Why it is not sending, if it was meant to be. */
  problem = "";
  #listeners = [];
  #lens;
  #upload;

  onChange(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Only a tap may change the host's choice of source, or take another phone's place. */
  async start({ tapped = false, takeOver = false } = {}) {
    this.#lens?.close();
    const lens = (this.#lens = new Lens(this.video, PICTURE));
    wish.set(true);
    this.#show("starting");
    let claimed = false;
    while (!lens.closed) {
      const next = pause(FRAME_GAP);
      try {
        if (!document.hidden) {
          if (tapped && state?.you.host && state.live.source !== "phone") {
            await lens.open(); // first, or a refusal would leave the table with no camera
            if (!lens.closed) await change("/api/camera/source", { source: "phone" });
          }
          if (!claimed && !lens.closed) await api(ROUTE, { take_over: takeOver }, { timeout: TIMEOUT });
          [claimed, tapped, takeOver] = [true, false, false];
          await this.#send(lens);
        }
      } catch (error) {
        if (lens.closed) return;
        if (error.status === 400 && !claimed) return this.#end(error.message);
        if (["NotAllowedError", "NotFoundError"].includes(error.name)) return this.stop(error.message);
        // Claiming again tells a frame that was refused from a place that was lost.
        if (error.status !== undefined) claimed = false;
        tapped = false;
        this.#show("trying", error.message);
        await pause(RETRY_GAP);
      }
      await next;
    }
  }

  async stop(problem = "") {
    this.#end(problem);
    await this.#upload?.catch(() => {}); // a frame that came later would claim the place again
    if (this.status !== "off") return;
    api(ROUTE, null, { method: "DELETE" }).catch(() => {}); // or the table notices the silence
  }

  /** A frame is sent only when the last has arrived, so that none is ever stale. */
  async #send(lens) {
    if (lens.closed) return;
    if (!lens.isOpen) {
      if (this.status === "sending") this.#show("starting");
      await lens.open();
    }
    const taken = performance.now() / 1000;
    const frame = await lens.grab();
    if (lens.closed) return;
    if (lens.track?.muted) this.#show("trying", "The phone has paused its camera.");
    if (!frame) return;
    this.#upload = api(`/api/camera/frame?taken=${taken.toFixed(3)}`, frame, { timeout: TIMEOUT });
    await this.#upload;
    if (!lens.closed) this.#show("sending");
  }

  #end(problem) {
    this.#lens?.close();
    wish.set(false);
    this.#show("off", problem);
  }

  #show(status, problem = "") {
    if (status === this.status && problem === this.problem) return;
    Object.assign(this, { status, problem });
    this.holdScreen();
    for (const listener of this.#listeners) listener();
  }

  /** A browser lets go of the screen whenever the page is hidden. */
  async holdScreen() {
    const held = await this.awake;
    if (this.status === "off") held?.release();
    else if (!held || held.released) this.awake = navigator.wakeLock?.request("screen").catch(() => null);
  }
}

export const filming = new Filming();

// A seat that may not see the table gets no picture of it. A video that is not laid out may stop.
follow(({ you }) => (filming.video.style.opacity = you.may_watch ? 1 : 0));
document.addEventListener("visibilitychange", () => filming.holdScreen());
addEventListener("pageshow", ({ persisted }) => {
  // A page that comes back by the Back button is as it was left, whatever was chosen since.
  if (persisted && Boolean(wish.get()) !== (filming.status !== "off")) location.reload();
});
if (wish.get()) filming.start();
