// Spoken verdicts, which are each phone's own choice.

import { onEachTap, preference, toast } from "./dom.js";

const SPOKEN = { "♠": " of spades", "♥": " of hearts", "♦": " of diamonds", "♣": " of clubs" };
const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace" };

const wanted = () => preference.get("speak") === "on" && window.speechSynthesis;

// An iPhone drops all speech on a page until some has been started by a tap there. A touch that
// scrolled does not count, so this goes on until a click, or until the silence is heard to start.
let allowed = false;
onEachTap(({ type }) => {
  if (allowed || !wanted()) return;
  const silence = Object.assign(new SpeechSynthesisUtterance(" "), { volume: 0 });
  silence.onstart = () => (allowed = true);
  speechSynthesis.speak(silence);
  allowed = type === "click";
});

export function speak(...sentences) {
  if (!wanted()) return;
  if (navigator.userActivation?.hasBeenActive === false)
    toast("Tap the screen once to hear the verdicts.", { tone: "warn" });
  const words = sentences.filter(Boolean).join(". ");
  const utterance = new SpeechSynthesisUtterance(
    words.replace(/(\w+)([♠♥♦♣])/g, (_, rank, suit) => (RANKS[rank] ?? rank) + SPOKEN[suit]),
  );
  // Some browsers' best voices send the text to a server, and nothing may leave the LAN.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  utterance.voice = local.find((voice) => voice.lang.startsWith("en")) ?? local[0] ?? null;
  utterance.lang = "en";
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

let spoken;

/** Say each new verdict once. The one that stands when the page opens is old news. */
export function speakNews({ revision, last, result }) {
  const news = spoken !== undefined && spoken !== revision && last?.id === revision;
  spoken = revision;
  const verdict = last?.outcome.verdict;
  if (news && (verdict || result))
    speak(verdict?.text, verdict?.detail, result?.text !== verdict?.text && result?.text);
}
