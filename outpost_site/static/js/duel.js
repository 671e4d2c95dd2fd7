// Outpost 18's table. The server draws it, and this shows how it got from one drawing to the next.

import { showChange, snapshot } from "./duel-motion.js";
import "./duel-peek.js";
import { isPlaying, playWhatIsNew, waitForMotion } from "./duel-playback.js";

const duel = () => document.getElementById("duel");
// The action that the player has sent, and where the cards lay when they sent it.
let sent = null;

document.addEventListener("submit", ({ target: form }) => {
  if (!form.elements.plan || !duel()) return;
  const cue = { ...Object.fromEntries(new FormData(form)), seat: Number(duel().dataset.seat), strike: form.dataset.strike };
  sent = { cue, before: snapshot(duel()) };
});

document.addEventListener("redrawn", ({ target }) => {
  if (!target.contains(duel())) return;
  playWhatIsNew();
  if (sent && !isPlaying()) {
    const motion = showChange(duel(), sent.before, sent.cue);
    if (duel().querySelector(".fallen")) waitForMotion(motion);
  }
  sent = null;
});

document.addEventListener("visibilitychange", playWhatIsNew);
playWhatIsNew();
