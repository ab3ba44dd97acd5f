// The host's button that makes a new join code.

import { $, confirmFirst } from "../shared/dom.js";
import { api, attempt } from "../shared/net.js";

$("#renew")?.addEventListener("click", () =>
  confirmFirst("Make a new code? Every guest must scan it to get back in.", "Make a new code", () =>
    attempt(api("/api/secret", {}).then(() => location.reload())),
  ),
);
