// Telling this phone what the others did, and taking it along into a new game.

import { toast } from "./dom.js";
import { follow } from "./net.js";
import { stampOf, Stored } from "./stored.js";

const seen = new Stored("seen");
const onGamePage = location.pathname === "/play";
// A page with nothing on it to lose names the game that was on the table when it was served.
const servedWith = document.querySelector("[data-follows]")?.dataset.follows;
let first;

const goToGame = () => location.assign("/play");

follow(({ game, notice }) => {
  const stamp = stampOf(game);
  first ??= stamp;
  const unvisited = game && !game.result && seen.get("game")?.stamp !== stamp;
  if (unvisited && servedWith !== undefined && servedWith !== String(game.id)) return goToGame();
  if (unvisited && onGamePage) seen.set("game", { stamp });

  // What happened before this phone came is no news; what happened while it slept is.
  const [known, id] = [seen.get("notice"), notice?.id ?? ""];
  if (known?.id === id) return;
  seen.set("notice", { id });
  if (!known || !notice || notice.yours) return;
  const elsewhere = game && stamp !== first && !onGamePage && !document.body.matches(".big-screen");
  const action = elsewhere && { label: "Go to it", run: goToGame };
  toast(notice.text, { tone: "plain", stays: true, action });
});

// Only the host is sent the faults of its own games. The shelf keeps the list.
let faultsKnown;
follow(({ faults }) => {
  const fresh = faults.findLast((fault) => faultsKnown?.includes(fault) === false);
  if (fresh) toast(fresh, { stays: true, seconds: 30 });
  faultsKnown = faults;
});
