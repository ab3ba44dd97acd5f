// Talking to the table: requests that are safe to retry, and the pushed state.

import { clearToast, toast } from "./dom.js";
import { noteMove, noteSent } from "./taps.js";

const RETRY_PAUSES = [300, 700, 1500, 2500, 5000, 5000, 5000];
const SILENCE = 25_000; // the server sends a heartbeat every 10 s
const query = document.body.classList.contains("big-screen") ? "?screen" : "";

export class Refusal extends Error {
  constructor(status, { error, question, lost }) {
    super(error);
    Object.assign(this, { status, question, lost });
  }
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** As `AbortSignal.timeout`, which iOS 15 lacks. */
export function timeLimit(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** One request. `body` is JSON, or a Blob such as a photo. Throws a Refusal that names the cause. */
export async function api(
  path,
  body,
  { method = body ? "POST" : "GET", pauses = [], timeout = 120_000 } = {},
) {
  const request = { method };
  if (body instanceof Blob) request.body = body;
  else if (body) {
    request.body = JSON.stringify(body);
    request.headers = { "Content-Type": "application/json" };
  }
  let response, answer;
  try {
    request.signal = timeLimit(pauses.length ? 8000 : timeout);
    response = await fetch(path, request);
    answer = await response.json();
  } catch {
    if (!pauses.length)
      throw new Refusal(0, { error: "The table cannot be reached. Check the Wi-Fi." });
    toast("No answer from the table. Trying again…", { tone: "warn" });
    await pause(pauses[0]);
    return api(path, body, { method, pauses: pauses.slice(1) }).finally(clearToast);
  }
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

/** Catch up now, without waiting for the push. */
export const refresh = () =>
  api(`/api/state${query}`, null, { timeout: 3000 }).then(accept, () => {});

/** Change the table. The key lets the request be repeated over bad Wi-Fi and still apply once. */
export async function change(path, body = {}, method = "POST") {
  const key = newKey();
  noteSent();
  try {
    accept(await api(path, { ...body, key }, { method, pauses: RETRY_PAUSES }));
  } catch (error) {
    if (error.status === 409) refresh();
    throw error;
  }
}

/** Run a request, and show its refusal if there is one. */
export const attempt = (request) => request.catch((error) => toast(error.message));

export let state = null;
const followers = [];
const watchers = [];
let stream, watchdog;
let ahead = 0;

/** Seconds since 1970, by the clock of the computer that runs the table. */
export const tableTime = () => Date.now() / 1000 + ahead;

/** Call `follower` with the state now, and again at every change. */
export function follow(follower) {
  followers.push(follower);
  if (state) follower(state);
}

/** Call `watcher` with whether the table can be reached, whenever that may have changed. */
export const watchConnection = (watcher) => watchers.push(watcher);

export function accept(next, fresh = false) {
  if (!fresh && state && next.version <= state.version) return;
  if (state && state.game?.revision !== next.game?.revision) noteMove();
  state = next;
  if (next.now) ahead = next.now - Date.now() / 1000;
  for (const follower of followers) follower(state);
}

function disconnect() {
  clearTimeout(watchdog);
  stream?.close();
}

function connect() {
  disconnect();
  // A browser allows six connections to a host, so a page that nobody sees gives its own up.
  if (document.hidden) return;
  let first = true;
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
    for (const watcher of watchers) watcher(true);
  };
  stream = new EventSource(`/api/events${query}`);
  watchdog = setTimeout(lost, SILENCE);
  stream.addEventListener("alive", alive);
  stream.onmessage = (event) => {
    alive();
    accept(JSON.parse(event.data), first); // a restarted server counts its versions afresh
    first = false;
  };
  stream.onerror = lost;
}

async function lost() {
  disconnect();
  watchdog = setTimeout(connect, 1500);
  try {
    await api(`/api/state${query}`);
  } catch (error) {
    if (error.status === 401) location.reload();
    else for (const watcher of watchers) watcher(false);
  }
}

if ("joined" in document.body.dataset) {
  // iOS drops a stream in the background and does not say so.
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  connect();
}
