// What every big screen does: it stays live and awake, fills the screen when asked, and hides its tools.

import "./live.js";

const IDLE_MS = 4000;

let idleTimer;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-fullscreen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

// The pointer and the tools get out of the way when nobody is using them.
function wake() {
  document.documentElement.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.documentElement.classList.add("idle"), IDLE_MS);
}

// Nobody touches a television, so it would go to sleep. Browsers grant this only over HTTPS, and to a tab in sight.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(console.warn);

for (const type of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(type, wake);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.documentElement.classList.toggle("can-fill", Boolean(document.fullscreenEnabled));
stayAwake();
wake();
