// Plays the landing page's rounds one after another, until the visitor pauses them or picks something to look at.

import { play, skip } from "./reveal.js";
import { stillness } from "./stillness.js";

const REST_MS = 2000;

const showcase = document.getElementById("showcase");
const rounds = [...showcase.querySelectorAll(".round")];
const choices = [...showcase.querySelectorAll("[data-chooses]")];
const pauseButton = showcase.querySelector("[data-pause]");

let shown = 0;
// Each showing has a number, so that one which has been overtaken does not lead on to its next round.
let showing = 0;
let isInSight = true;

const isPaused = () => pauseButton.getAttribute("aria-pressed") === "true";
const rest = () => new Promise((resolve) => setTimeout(resolve, REST_MS));

async function show(index) {
  const thisShowing = ++showing;
  skip();
  shown = index;
  rounds.forEach((round, at) => (round.hidden = at !== index));
  choices.forEach((choice, at) => choice.setAttribute("aria-pressed", at === index));
  if (isPaused()) return;
  await play(rounds[index].querySelector(".reveal"), { isSilent: true });
  do await rest();
  while (thisShowing === showing && (document.hidden || !isInSight));
  if (thisShowing === showing) show((index + 1) % rounds.length);
}

function setPaused(isToPause) {
  pauseButton.setAttribute("aria-pressed", isToPause);
  show(shown);
}

showcase.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-chooses]");
  if (choice) show(choices.indexOf(choice));
  else if (target.closest("[data-pause]")) setPaused(!isPaused());
  else if (target.closest(".reveal")) setPaused(true);
});
new IntersectionObserver((entries) => (isInSight = entries.at(-1).isIntersecting)).observe(showcase);
stillness.addEventListener("change", () => setPaused(stillness.matches));
setPaused(stillness.matches);
