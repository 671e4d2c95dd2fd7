// A replay's controls. The slider holds the wanted step, and the server draws it.

import { morph } from "./morph.js";
import { ask } from "./requests.js";
import { showTrouble } from "./trouble.js";

const PAUSE_MS = 1200;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const KEYS_WITH_SHIFT = { ArrowLeft: "previous-round", ArrowRight: "next-round" };
const [scrub, eyes, autoplay, stage] = ["scrub", "eyes", "autoplay", "stage"].map((id) => document.getElementById(id));
const roundEnds = document.querySelector("[data-round-ends]").dataset.roundEnds.split(" ").map(Number);
const wanted = () => `${location.pathname}?step=${scrub.value}&eyes=${eyes.value}`;
const isPlaying = () => autoplay.getAttribute("aria-pressed") === "true";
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
    planNextStep();
  }
}

function goTo(step) {
  scrub.value = step;
  show();
}

// This counts from the slider and not from the buttons' links, so that quick taps add up before a step has loaded.
function stepFor(jump) {
  const step = scrub.valueAsNumber;
  return {
    first: 0,
    "previous-round": roundEnds.findLast((end) => end < step) ?? 0,
    previous: step - 1,
    next: step + 1,
    "next-round": roundEnds.find((end) => end > step) ?? scrub.max,
    last: scrub.max,
  }[jump];
}

function setPlaying(shouldPlay) {
  clearTimeout(timer);
  autoplay.setAttribute("aria-pressed", shouldPlay);
  if (shouldPlay) goTo(stepFor(scrub.value === scrub.max ? "first" : "next"));
}

// The pause begins once a step has been drawn and the board has played it out.
function planNextStep() {
  clearTimeout(timer);
  if (!isPlaying() || isLoading || stage.hasAttribute("data-playing")) return;
  if (scrub.value === scrub.max) setPlaying(false);
  else timer = setTimeout(() => goTo(stepFor("next")), PAUSE_MS);
}

function takeOver(event, step) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  setPlaying(false);
  goTo(step);
}

new MutationObserver(planNextStep).observe(stage, { attributeFilter: ["data-playing"] });
autoplay.addEventListener("click", () => setPlaying(!isPlaying()));
scrub.addEventListener("input", (event) => takeOver(event, scrub.value));
eyes.addEventListener("change", show);

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-jump]");
  if (button) takeOver(event, stepFor(button.dataset.jump));
  const turningPoint = event.target.closest(".turning-points a");
  if (!turningPoint) return;
  takeOver(event, turningPoint.dataset.step);
  scrollTo(0, 0); // On a phone the list is below the board.
});
document.addEventListener("keydown", (event) => {
  const jump = (event.shiftKey ? KEYS_WITH_SHIFT : KEYS)[event.key];
  if (jump && !event.target.matches("input, select")) takeOver(event, stepFor(jump));
});
