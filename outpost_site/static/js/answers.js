// What the server says over a board: its refusal or question, and the control that its advice is about.

import { whenRedrawn } from "./morph.js";

// The server's question becomes a modal, and its refusal goes into the sheet that would cover it.
function showAnswer() {
  const dialog = document.querySelector("#answer dialog[open]:not(:modal)");
  dialog?.close();
  dialog?.showModal();
  const sheet = document.querySelector(".sheet:popover-open");
  const refusal = document.querySelector("#answer [role=alert]");
  if (!sheet || !refusal) return;
  sheet.querySelector("[role=alert]")?.remove();
  refusal.className = "notice error";
  refusal.querySelector("[data-dismiss]").remove();
  sheet.prepend(refusal);
}

document.addEventListener("submit", ({ target }) => target.closest("dialog")?.close());
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-dismiss]")) return;
  event.preventDefault();
  event.target.closest("dialog")?.close();
  document.getElementById("answer").replaceChildren();
});

// A lesson's advice, or a puzzle's hint, names the control to use.
function point() {
  const control = document.getElementById("advice")?.dataset.control;
  document.querySelector(".pointed")?.classList.remove("pointed");
  if (control) document.querySelector(control)?.classList.add("pointed");
}

whenRedrawn("match", showAnswer);
whenRedrawn("match", point);
showAnswer();
point();
