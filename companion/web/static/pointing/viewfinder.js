// The live picture, over the whole page. It sends frames until the table has what it needs.

import { Lens } from "../camera/lens.js";
import { button, h, icon, newId, put, svg, toast } from "../shared/dom.js";
import { api, state } from "../shared/net.js";
import { advice, drawMarks, tally } from "./feedback.js";

const PICTURE = { longestSide: 1600, quality: 0.8 };
const FRAME_GAP = 120;
const RETRY_GAP = 400;
const TIMEOUT = 20_000;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
/** The Wi-Fi dropped a request, or the table was busy. Neither costs what has been counted. */
const willPass = (error) => error.status === 0 || error.status === 503;

export class Viewfinder {
  /** `take(draft)` gets the reading. `isWanted()` is false once the prompt has gone. */
  constructor({ title, kind, query, count, isWanted, take }) {
    Object.assign(this, { kind, query, count, isWanted, take });
    const id = newId();
    const video = h("video", { playsinline: true, "aria-hidden": "true" });
    video.muted = true;
    this.lens = new Lens(video, PICTURE);
    this.overlay = svg("svg", { "aria-hidden": "true" });
    this.words = h("p", { role: "status" });
    this.tally = h("ul", { class: "tally", "aria-label": "Counted so far", tabindex: 0 });
    this.done = button({ class: "primary", onclick: () => this.askToFinish() }, "Done");
    this.dialog = h(
      "dialog",
      { class: "viewfinder", "aria-labelledby": id, onclose: () => this.close() },
      h(
        "header",
        {},
        h("h2", { id }, title),
        button({ "aria-label": "Close", onclick: () => this.close() }, icon("close")),
      ),
      h("div", { class: "live" }, video, this.overlay),
      h(
        "footer",
        {},
        this.tally,
        this.words,
        h(
          "div",
          { class: "buttons" },
          button({ onclick: () => this.begin() }, "Start again"),
          this.done,
        ),
      ),
    );
  }

  open() {
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.begin();
    this.run();
  }

  /** Count afresh. An answer to the sweep before is dropped when it comes. */
  begin() {
    this.sweep = {};
    this.done.disabled = true;
    put(this.overlay);
    put(this.tally);
    put(this.words, "Starting the camera…");
  }

  askToFinish() {
    this.sweep.finishing = true;
    this.done.disabled = true;
    this.wake?.();
  }

  /** One request at a time, so that no frame is ever stale. */
  async run() {
    while (!this.closed) {
      if (!this.isWanted() || (this.lens.isShared && state?.you.may_watch === false)) {
        toast("The game has moved on.", { tone: "warn" });
        return this.close();
      }
      const { sweep } = this;
      const soonest = performance.now() + FRAME_GAP;
      let rest = 0;
      try {
        if (!sweep.stopped || sweep.finishing) rest = await this.step(sweep);
      } catch (error) {
        if (sweep !== this.sweep) continue;
        put(this.words, error.message);
        put(this.overlay);
        if (!willPass(error)) Object.assign(sweep, { stopped: true, finishing: false });
        rest = RETRY_GAP;
      }
      const woken = new Promise((wake) => (this.wake = wake));
      await Promise.race([woken, pause(Math.max(rest, soonest - performance.now()))]);
    }
  }

  /** Gives the milliseconds for which the table asks to be left alone. */
  async step(sweep) {
    if (sweep.finishing) {
      const draft = await api(`${sweep.path}/done`, {}, { timeout: TIMEOUT });
      return this.finish(sweep, draft);
    }
    if (document.hidden) return RETRY_GAP;
    if (!this.lens.isOpen) await this.lens.open();
    if (this.closed) return 0;
    sweep.path ??= `/api/sweeps/${(await api(`/api/sweeps?${this.query}`, { count: this.count })).id}`;
    const frame = await this.lens.grab();
    if (!frame) return 0;
    const feedback = await api(`${sweep.path}/frame`, frame, { timeout: TIMEOUT });
    if (feedback.draft) return this.finish(sweep, feedback.draft);
    if (sweep === this.sweep) this.show(feedback);
    return sweep.finishing ? 0 : feedback.pause * 1000;
  }

  show(feedback) {
    drawMarks(this.overlay, this.kind, feedback);
    put(this.tally, tally(this.kind, feedback));
    const words = advice(this.kind, feedback);
    if (words !== this.words.textContent) put(this.words, words); // or it is read aloud each frame
    this.done.disabled = !feedback.count || Boolean(this.sweep.finishing);
  }

  finish(sweep, draft) {
    if (sweep !== this.sweep || this.closed) return 0;
    this.close();
    navigator.vibrate?.(40);
    this.take(draft);
    return 0;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.lens.close();
    this.dialog.close();
    this.dialog.remove();
    // If this is lost, the table drops the sweep by itself.
    if (this.sweep.path) api(this.sweep.path, null, { method: "DELETE" }).catch(() => {});
  }
}
