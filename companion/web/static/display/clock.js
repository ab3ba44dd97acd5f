// A countdown through levels. It runs on the table's time, whatever this device's clock says.

import { button, h, preference, put } from "../shared/dom.js";
import { tableTime } from "../shared/net.js";
import { speak } from "../shared/speech.js";

let audio, sounded;

// A browser lets a page make sound only once it has been touched.
for (const touch of ["click", "keydown"])
  addEventListener(touch, () => {
    if (!document.querySelector(".clock") || !window.AudioContext) return;
    (audio ??= new AudioContext()).resume();
  });

const muted = () => preference.get("chime") === "off";
const audible = () => !muted() && audio?.state === "running";

function chime() {
  [660, 880, 1100].forEach((frequency, note) => {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + 0.3 * note;
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 0.9);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.9);
  });
}

/** The level that the clock is in, and the seconds left of it. */
function position({ levels, elapsed = 0, since }) {
  let spent = elapsed + (since == null ? 0 : Math.max(0, tableTime() - since));
  let level = 0;
  while (level < levels.length - 1 && spent >= levels[level][1]) spent -= levels[level++][1];
  return [level, Math.ceil(levels[level][1] - spent)];
}

function announce(level, words) {
  if (sounded !== undefined && sounded !== level) {
    if (audible()) chime();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
    speak(words.replace("/", " and "));
  }
  sounded = level;
}

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function drawClock(block) {
  const [now, left, next] = [h("strong"), h("time"), h("span")];
  const flip = () => preference.set("chime", audible() ? "off" : "on");
  const sound = block.levels.length > 1 && button({ class: "quiet", onclick: flip });
  const paused = block.since == null;
  const element = h(
    "div",
    { class: ["clock", paused && "paused"], role: "timer" },
    h("p", { class: "reading" }, now, left),
    h("p", { class: "small-print" }, next, h("bdi", {}, block.note), sound),
  );
  const write = (part, text) => part.textContent !== text && put(part, text);
  function tick() {
    const [level, seconds] = position(block);
    const [[words], following] = [block.levels[level], block.levels[level + 1]];
    write(now, words);
    write(left, following ? minutes(seconds) : "");
    write(next, following ? `${paused ? "Paused. " : ""}Next: ${following[0]}` : "");
    if (sound) write(sound, audible() ? "Mute" : "Sound on");
    element.classList.toggle("ending", Boolean(following) && seconds <= 60);
    announce(level, words);
  }
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), 250);
  tick();
  return element;
}
