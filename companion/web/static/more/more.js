// This phone's own settings.

import { speak } from "../shared/speech.js";
import { $, h, preference, put } from "../shared/dom.js";
import { drawField } from "../forms/fields.js";

function setting(field, after = () => {}) {
  const changed = () => {
    const value = drawn.value();
    preference.set(field.name, field.type === "toggle" ? (value ? "on" : "off") : value);
    after();
  };
  const drawn = drawField(field, { changed });
  return drawn.element;
}

const looks = ["auto", "light", "dark"].map((value) => ({
  value,
  label: value[0].toUpperCase() + value.slice(1),
}));
put(
  $("#settings"),
  setting(
    {
      type: "choice",
      name: "theme",
      label: "Look",
      options: looks,
      default: preference.get("theme") ?? "auto",
    },
    () => dispatchEvent(new Event("theme")),
  ),
  setting(
    {
      type: "toggle",
      name: "speak",
      label: "Speak the verdicts",
      default: preference.get("speak") === "on",
    },
    () => speak("Verdicts will be spoken"),
  ),
  setting({
    type: "toggle",
    name: "awake",
    label: "Keep the screen awake in a game",
    default: preference.get("awake") !== "off",
    hint: navigator.wakeLock
      ? ""
      : isSecureContext ? "This browser cannot. An iPhone needs iOS 16.4." : "This browser allows it only over HTTPS.",
  }),
  !isSecureContext && h("a", { href: "/secure?next=/more" }, "Move this phone to HTTPS"),
);
