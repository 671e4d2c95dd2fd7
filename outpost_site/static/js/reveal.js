// Plays Outpost's latest round region by region, once in each browser. outpost.css does the drawing.

import { ask } from "./requests.js";

const TURN_MS = 550;
const stage = document.getElementById("main");
const latest = () => document.querySelector("[data-reveal]");
let current, timer;

function markSeen() {
  const [code, round] = current.split(":");
  localStorage.setItem(`seen:${code}`, round);
}

function showAll() {
  const hadFocus = document.activeElement.matches("[data-reveal-skip]");
  clearTimeout(timer);
  stage.dataset.stage = "shown";
  if (hadFocus) latest().querySelector("[data-reveal-done]").focus({ preventScroll: true });
}

function look() {
  const panel = latest();
  const battles = [...(panel?.querySelectorAll(".battle") ?? [])];
  battles.forEach((battle, turn) => battle.style.setProperty("--turn", turn));
  panel?.querySelectorAll(".tallies, h2").forEach((part) => part.style.setProperty("--turn", battles.length));
  if (panel?.dataset.reveal === current) return;
  current = panel?.dataset.reveal;
  clearTimeout(timer);
  delete stage.dataset.stage;
  const [code, round] = current?.split(":") ?? [];
  if (!panel || localStorage.getItem(`seen:${code}`) === round) return;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  stage.dataset.stage = still ? "shown" : "playing";
  timer = setTimeout(showAll, (battles.length + 1) * TURN_MS);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-reveal-skip]")) {
    showAll();
  } else if (target.closest("[data-reveal-done]")) {
    markSeen();
    delete stage.dataset.stage;
  }
});
document.addEventListener("planned", () => current && markSeen());
document.addEventListener("redrawn", look);
look();

// An earlier round's battles are fetched when it is first opened.
document.addEventListener("toggle", async ({ target }) => {
  if (!target.dataset.loads || !target.open || target.querySelector(".battles")) return;
  const answer = await ask(target.dataset.loads);
  const fought = answer?.ok && new DOMParser().parseFromString(answer.text, "text/html").getElementById("fought");
  if (fought) target.querySelector("div").replaceChildren(...fought.children);
}, true);
