// Moves on their way to the table. Each is kept on the phone and sent again, from any page, until
// the table answers. Its key makes it apply once however often it arrives.

import { $, button, h, put, toast } from "./dom.js";
import { accept, api, follow, newKey, refresh, Refusal, state, watchConnection } from "./net.js";
import { drafts, stampOf, Stored } from "./stored.js";
import { noteSent } from "./taps.js";

const PAUSES = [300, 700, 1500, 3000];
const PATIENCE = 8000;
const SLOW = 1500; // a request that takes longer than this is shown as unsent

const kept = new Stored("outbox");
const waiting = new Set();
const watchers = [];
let queue = Promise.resolve();
let wake = () => {};

/** Call `watcher` when what is unsent changes, with the draft that the table has just taken. */
export const watchOutbox = (watcher) => watchers.push(watcher);

/** The request for this draft that has no answer yet. It is `late` once it has been held up. */
export const unsent = (draft) => [...waiting].find((entry) => entry.draft === draft);

/**
 * Change the game on the table. `label` names the change while it is unsent, and `draft` is the
 * draft that it uses up. Throws the table's Refusal, or one that is `dropped` by its sender.
 */
export function post(path, body, { label, draft }) {
  const [key, game] = [newKey(), stampOf(state.game)];
  const entry = JSON.parse(JSON.stringify({ key, path, body, label, draft, game }));
  noteSent();
  kept.set(entry.key, entry);
  return enqueue(entry);
}

function enqueue(entry) {
  waiting.add(entry);
  setTimeout(() => waiting.has(entry) && markLate(entry), SLOW);
  const answered = queue.then(() => deliver(entry));
  queue = answered.catch(() => {});
  return answered;
}

async function deliver(entry) {
  let taken;
  try {
    accept(await answerTo(entry));
    taken = entry.draft;
    drafts.delete(taken);
  } catch (error) {
    if (error.status === 409) await refresh();
    throw error;
  } finally {
    waiting.delete(entry);
    kept.delete(entry.key);
    announce(taken);
  }
}

async function answerTo(entry) {
  for (let tries = 0; !entry.dropped; tries++) {
    try {
      return await api(entry.path, { ...entry.body, key: entry.key }, { timeout: PATIENCE });
    } catch (error) {
      if (error.status) throw error;
    }
    markLate(entry);
    await new Promise((done) => setTimeout((wake = done), PAUSES[tries] ?? PAUSES.at(-1)));
  }
  const error = "Sending was stopped. If it got through even so, the game will show it.";
  throw Object.assign(new Refusal(0, { error }), { dropped: true });
}

function markLate(entry) {
  if (entry.late) return;
  entry.late = true;
  announce();
}

function stop() {
  for (const entry of waiting) ((entry.dropped = true), kept.delete(entry.key));
  wake();
}

function announce(taken) {
  const labels = [...waiting].filter(({ late }) => late).map(({ label }) => label);
  put(
    $("#unsent"),
    labels.length > 0 && [
      h("span", {}, "Not sent yet: ", h("bdi", {}, labels.join("; ")), ". Trying again…"),
      button({ onclick: stop }, "Stop"),
    ],
  );
  for (const watcher of watchers) watcher(taken);
}

/** Take up what an earlier page left unsent. Which game is on the table must be known first. */
let resumed = false;
follow(({ game }) => {
  if (resumed) return;
  resumed = true;
  for (const [key, entry] of kept.entries()) {
    const refuse = (why) => toast(`Not made: ${entry.label}. ${why}`, { stays: true });
    if (entry.game === stampOf(game)) enqueue(entry).catch(({ message }) => refuse(message));
    else (kept.delete(key), refuse("Another game is on the table."));
  }
});
watchConnection((connected) => connected && wake());
