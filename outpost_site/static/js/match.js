// What a match's page does each time that it is drawn again.

import "./buttons.js";
import "./chat.js";
import "./match-sounds.js";
import { whenRedrawn } from "./morph.js";
import "./series.js";
import { setTitle } from "./title.js";

const match = () => document.getElementById("match");
const loadedGame = match().dataset.game;
let announced = match().dataset.announce;

whenRedrawn("match", () => {
  const { game, title, announce } = match().dataset;
  if (game !== loadedGame) location.reload(); // The host chose the other game, which has its own styles.
  setTitle(title);
  if (announce !== announced) document.getElementById("announcer").textContent = announced = announce;
  showAnswer();
  point();
});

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

// A lesson's advice names the control to use.
function point() {
  const control = document.getElementById("advice")?.dataset.control;
  document.querySelector(".pointed")?.classList.remove("pointed");
  if (control) document.querySelector(control)?.classList.add("pointed");
}

showAnswer();
point();
