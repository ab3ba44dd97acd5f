// What the host can try when no phone gets through, and the choice of another address.

import { $, button, put } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";

let shown;

function advice({ address, offered }) {
  if (!offered) return `The table listens only at ${address}. Start it without --host to use another.`;
  if (!offered.length) return "This laptop is on no network. Join one, and its address will show here.";
  if (!offered.includes(address)) return `The code leads to ${address}. Tap one of this laptop's present addresses, and scan again.`;
  if (offered.length === 1) return `This laptop has only ${address}. Join another network, and its address will show here.`;
  return "This laptop has several. Tap another, and scan again.";
}

function show(answer) {
  if (shown === (shown = JSON.stringify(answer))) return;
  put($("#firewall"), answer.firewall);
  put($("#address-advice"), advice(answer));
  put(
    $("#addresses"),
    (answer.offered ?? []).map((address) =>
      button({ "aria-pressed": String(address === answer.address), onclick: () => attempt(use(address)) }, address),
    ),
  );
}

async function use(address) {
  show(await api("/api/addresses", { address }));
  $(".invitation img").src = `/invite.svg?${address}`;
  const typed = $("#join-address");
  if (typed) put(typed, typed.textContent.replace(/\/\/.*:/, `//${address}:`));
}

/** A table that was started with no network takes up the first that the laptop joins. */
async function look() {
  const answer = await api("/api/addresses");
  const { address, offered } = answer;
  const isDead = (each) => /^(127|169\.254)\./.test(each);
  if (offered && isDead(address) && offered[0] && !isDead(offered[0])) return use(offered[0]);
  if (!shown && offered && (isDead(address) || !offered.length)) $("#unreachable").open = true;
  show(answer);
}

const lookQuietly = () => document.hidden || look().catch(() => {});
setInterval(lookQuietly, 3000);
lookQuietly();
