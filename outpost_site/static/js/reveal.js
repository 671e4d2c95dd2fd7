// Plays Outpost's latest round region by region, once in each browser. outpost.css does the drawing.

const TURN_MS = 550;
const stage = document.getElementById("main");
const latest = () => document.querySelector("[data-reveal]");
let current, timer;

function markSeen() {
  const [code, round] = current.split(":");
  localStorage.setItem(`seen:${code}`, round);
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
  timer = setTimeout(() => (stage.dataset.stage = "shown"), (battles.length + 1) * TURN_MS);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-reveal-done]")) return;
  clearTimeout(timer);
  if (stage.dataset.stage === "playing") {
    stage.dataset.stage = "shown";
  } else {
    markSeen();
    delete stage.dataset.stage;
  }
});
document.addEventListener("planned", () => current && markSeen());
document.addEventListener("redrawn", look);
look();
