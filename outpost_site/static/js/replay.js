// A replay's controls. The slider holds the wanted step, and the server draws it.

import { morph } from "./morph.js";
import { ask } from "./requests.js";
import { showTrouble } from "./trouble.js";

const AUTOPLAY_MS = 1400;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const [scrub, eyes, autoplay] = ["scrub", "eyes", "autoplay"].map((id) => document.getElementById(id));
const wanted = () => `${location.pathname}?step=${scrub.value}&eyes=${eyes.value}`;
let shown = wanted();
let isLoading = false;
let timer;

// One request at a time, and then only for the latest wish, so dragging never builds a queue.
async function show() {
  if (isLoading) return;
  isLoading = true;
  try {
    while (shown !== wanted()) {
      const step = wanted();
      const answer = await ask(step);
      showTrouble("replay", answer ? null : "connectionLost");
      if (!answer) return setPlaying(false);
      if (!morph(answer.text)) return location.assign(step);
      shown = step;
    }
    history.replaceState(null, "", shown);
  } finally {
    isLoading = false;
  }
}

function jump(where) {
  scrub.value = { first: 0, previous: scrub.valueAsNumber - 1, next: scrub.valueAsNumber + 1, last: scrub.max }[where];
  show();
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  autoplay.ariaPressed = isPlaying;
  if (!isPlaying) return;
  jump(scrub.value === scrub.max ? "first" : "next");
  timer = setInterval(() => (scrub.value === scrub.max ? setPlaying(false) : jump("next")), AUTOPLAY_MS);
}

autoplay.addEventListener("click", () => setPlaying(autoplay.ariaPressed !== "true"));
scrub.addEventListener("input", () => (setPlaying(false), show()));
eyes.addEventListener("change", show);

function take(event, where) {
  if (!where || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  setPlaying(false);
  jump(where);
}

document.addEventListener("click", (event) => take(event, event.target.closest("[data-jump]")?.dataset.jump));
document.addEventListener("keydown", (event) => event.target.matches("input, select") || take(event, KEYS[event.key]));
