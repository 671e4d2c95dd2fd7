// Plays a round's battles region by region, and steps through them afterwards. css/reveal.css does the moving.

import { isMeantToSkip } from "./skipping.js";
import { playSound } from "./sounds.js";
import { stillness } from "./stillness.js";
import { grouped } from "./words.js";

const REGION_MS = 1500;
// A live clock runs on during the reveal, so its regions share this much time, but each must still be followed.
const HURRIED_MS = 4000;
const QUICKEST_REGION_MS = 650;
const PHASES = ["forces", "fallen", null];

// For each reveal that is playing, the function that ends it.
const playing = new Map();

const stepsOf = (reveal) => [...reveal.querySelectorAll(".steps > li")];
const regionsOf = (reveal) => [...reveal.querySelectorAll(".region")];
const regionOf = (reveal, step) => regionsOf(reveal).find((region) => region.dataset.at === step.dataset.at);

function show(reveal, shown) {
  for (const step of stepsOf(reveal)) step.classList.toggle("shown", step === shown);
  for (const region of regionsOf(reveal)) region.classList.toggle("chosen", region.dataset.at === shown.dataset.at);
}

function setPhase(region, phase) {
  if (phase) region.dataset.phase = phase;
  else delete region.dataset.phase;
}

// At 0 the armies are as they were before the round, and at 1 as they are after it.
function countArmies(reveal, progress) {
  for (const army of reveal.querySelectorAll("[data-before]")) {
    const [before, after] = [Number(army.dataset.before), Number(army.dataset.after)];
    army.textContent = grouped(Math.round(before + (after - before) * progress));
  }
}

// Does the reveal one step at a time, and yields how many milliseconds to wait after each.
function* perform(reveal, beat, isSilent) {
  const battles = stepsOf(reveal);
  const summary = battles.pop();
  show(reveal, battles[0]);
  yield beat / 2;
  reveal.style.setProperty("--beat", `${beat}ms`);
  for (const step of battles) {
    const region = regionOf(reveal, step);
    const isEmpty = !region.querySelector(".first");
    show(reveal, step);
    for (const phase of isEmpty ? [null] : PHASES) {
      setPhase(region, phase);
      if (phase === "fallen" && region.querySelector(".fallen") && !isSilent) playSound("battle");
      yield beat;
    }
  }
  reveal.dataset.playing = "armies";
  show(reveal, summary);
  const COUNTS = 15;
  for (let count = 1; count <= COUNTS; count++) {
    countArmies(reveal, count / COUNTS);
    yield beat / 10;
  }
  yield beat;
}

// Plays the reveal from its start. The promise settles when it ends or is skipped.
export function play(reveal, { isHurried = false, isSilent = false } = {}) {
  playing.get(reveal)?.();
  if (stillness.matches) return Promise.resolve();
  const stage = reveal.closest(".stage");
  const { keep } = reveal.dataset;
  const regionMs = isHurried ? Math.max(QUICKEST_REGION_MS, HURRIED_MS / regionsOf(reveal).length) : REGION_MS;
  const performance = perform(reveal, Math.min(REGION_MS, regionMs) / PHASES.length, isSilent);
  reveal.dataset.playing = "battles";
  stage?.toggleAttribute("data-playing", true);
  regionsOf(reveal).forEach((region) => setPhase(region, "waiting"));
  countArmies(reveal, 0);

  return new Promise((resolve) => {
    let timer;
    function end() {
      clearTimeout(timer);
      playing.delete(reveal);
      reveal.style.removeProperty("--beat");
      delete reveal.dataset.playing;
      stage?.toggleAttribute("data-playing", Boolean(stage.querySelector(".reveal[data-playing]")));
      // A redrawing may have turned the element into something else.
      if (reveal.dataset.keep === keep) showEnd(reveal);
      resolve();
    }
    function advance() {
      const { done, value: wait } = reveal.isConnected && reveal.dataset.keep === keep ? performance.next() : { done: true };
      if (done) end();
      else timer = setTimeout(advance, wait);
    }
    playing.set(reveal, end);
    advance();
  });
}

function showEnd(reveal) {
  regionsOf(reveal).forEach((region) => setPhase(region, null));
  countArmies(reveal, 1);
  show(reveal, stepsOf(reveal).at(-1));
}

export function skip() {
  for (const end of [...playing.values()]) end();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const reveal = target.closest(".reveal");
  const wasPlaying = playing.has(reveal);
  if (isMeantToSkip(event)) skip();
  if (!reveal) return;
  const steps = stepsOf(reveal);
  const region = target.closest(".region");
  const turn = target.closest("[data-turn]");
  if (target.closest("[data-again]")) {
    play(reveal);
  } else if (turn) {
    const at = steps.findIndex((step) => step.matches(".shown"));
    show(reveal, steps.at((at + Number(turn.dataset.turn)) % steps.length));
  } else if (region && !wasPlaying) {
    const isChosen = region.matches(".chosen");
    show(reveal, isChosen ? steps.at(-1) : steps.find((step) => step.dataset.at === region.dataset.at));
  }
}, true);

// A key that presses a button skips by its click.
document.addEventListener("keydown", (event) => {
  const isPress = event.target.matches("button, a, summary") && ["Enter", " "].includes(event.key);
  if (!isPress && isMeantToSkip(event)) skip();
});

// For each element that plays by itself, the drawing that it last played.
const played = new WeakMap();

function playWhatIsNew() {
  for (const [reveal, end] of [...playing]) if (!reveal.isConnected) end();
  for (const reveal of document.querySelectorAll("[data-plays] .reveal")) {
    if (played.get(reveal) === reveal.dataset.keep) continue;
    played.set(reveal, reveal.dataset.keep);
    play(reveal, { isHurried: Boolean(reveal.closest("[data-hurried]")) });
  }
}

document.addEventListener("redrawn", playWhatIsNew);
playWhatIsNew();
