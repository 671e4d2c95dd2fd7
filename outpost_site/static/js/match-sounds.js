// Sounds a player's turn, lock-in, low time and result. The server states the facts in #cues.

import { millisecondsUntil, URGENT_SECONDS } from "./countdown.js";
import { whenRedrawn } from "./morph.js";
import { playSound } from "./sounds.js";

// A timer for longer than this would overflow, and fire at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const RECHECK_MS = 200;

const readCues = () => ({ ...document.getElementById("cues").dataset });

let cues = readCues();
// The decision that this tab has sent a move for, while the answer is awaited.
let sentDecision = null;
let newsTimer, lowTimer;

// News waits for the board to finish playing, so that a sound does not give the ending away.
function soundNews(name) {
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => {
    const isPlaying = !document.hidden && document.querySelector(".stage[data-playing]");
    if (isPlaying) soundNews(name);
    else playSound(name);
  }, RECHECK_MS);
}

function scheduleLowTime() {
  clearTimeout(lowTimer);
  if (!cues.deadline) return;
  const delay = millisecondsUntil(cues.deadline) - URGENT_SECONDS * 1000;
  if (delay < LONGEST_TIMER_MS) lowTimer = setTimeout(playSound, delay, "low");
}

whenRedrawn("match", () => {
  const before = cues;
  cues = readCues();
  if (sentDecision && sentDecision !== cues.decision) playSound("lock");
  const wasTurnedBack = document.getElementById("answer").childElementCount > 0;
  if (wasTurnedBack || sentDecision !== cues.decision) sentDecision = null;

  if (cues.outcome !== before.outcome && cues.outcome) soundNews(cues.outcome);
  else if (cues.turn !== before.turn && cues.turn) soundNews("turn");
  if (cues.deadline !== before.deadline) scheduleLowTime();
});

document.addEventListener("submit", ({ target: form, submitter }) => {
  const address = submitter?.getAttribute("formaction") ?? form.action;
  if (address.endsWith("/move/")) sentDecision = cues.decision;
});

scheduleLowTime();
