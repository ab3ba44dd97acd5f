// The camera's live picture, on a page that sets it up.

import { state, timeLimit } from "../shared/net.js";

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const showing = () => state?.camera.state === "live" && state.you.may_watch;

/** One request at a time, so that a slow network lowers the rate and builds no queue. */
export async function whileLive(milliseconds, job) {
  for (;;) {
    if (showing() && !document.hidden) await job().catch(() => pause(500));
    await pause(showing() ? milliseconds : 100);
  }
}

export async function showPicture(picture) {
  const response = await fetch("/api/camera/picture", { signal: timeLimit(8000) });
  if (!response.ok) throw new Error(response.statusText);
  const old = picture.src;
  picture.src = URL.createObjectURL(await response.blob());
  await picture.decode().finally(() => URL.revokeObjectURL(old));
}
