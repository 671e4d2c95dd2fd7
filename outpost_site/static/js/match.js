// Keeps a match's page in step with the server, without disturbing the player.

import { isIdle, whenAnswered } from "./requests.js";
import { keepConnected } from "./socket.js";
import { setTitle } from "./title.js";

const MESSAGE_MS = 5000;

const match = () => document.getElementById("match");
const refresh = () => htmx.trigger(match(), "refresh");
const newestMessage = () => document.querySelector(".chat > p");
const trouble = document.getElementById("trouble");
const loadedGame = match().dataset.game;
let announced = match().dataset.announce;
let lastMessage = newestMessage()?.id;
let latest = 0;
let focused = null;

function catchUp() {
  if (isIdle() && latest > Number(match().dataset.version)) refresh();
}

keepConnected(match().dataset.socket, {
  onMessage(message) {
    latest = message.match.version;
    catchUp();
  },
  onOpen(again) {
    trouble.textContent = "";
    if (again) document.dispatchEvent(new Event("reconnected"));
  },
  onLost(failures) {
    if (failures < 2) return;
    trouble.textContent = "Connection lost. Reconnecting…";
    refresh(); // Where only sockets are blocked, play goes on.
  },
});

// A draft changes no version, and may have been changed on another device.
document.addEventListener("visibilitychange", () => document.hidden || refresh());

whenAnswered(({ status, isPost, form }) => {
  const arrived = status > 0 && status < 500;
  if (isPost) trouble.textContent = arrived ? "" : "That did not reach the server. Please try again.";
  if (status === 200 && form.matches("[data-clears]")) form.querySelector("input:not([type=hidden])").value = "";
  // The player's own lock-in leads to the top, where the reveal or the result appears. Live updates never scroll.
  const isDone = form.matches(".allocation, .sheet form") || document.getElementById("result");
  if (status === 200 && isDone && !form.isConnected && form.action?.endsWith("/move/")) scrollTo(0, 0);
  setTimeout(catchUp, arrived ? 0 : 2000);
});

const isOurs = ({ detail }) => detail.target?.id === "match";

// A refresh of a tab that nobody is looking at must not mark its news as read.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.hidden) detail.headers["Outpost-Unwatched"] = "true";
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (!isOurs(event)) return;
  const { detail } = event;
  if (detail.xhr.status >= 400 && detail.xhr.status < 500) {
    // A refusal comes as the match with its reason. Anything else means that this page has expired.
    detail.shouldSwap = detail.serverResponse.includes('id="match"');
    detail.isError = false;
    if (!detail.shouldSwap) location.reload();
  } else if (detail.shouldSwap && detail.requestConfig.triggeringEvent?.type === "submit") {
    document.querySelector(".sheet:popover-open")?.hidePopover();
  }
  focused = document.activeElement;
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isOurs(event)) return;
  const { game, title, announce } = match().dataset;
  if (game !== loadedGame) location.reload(); // The host chose the other game, which has its own styles.
  setTitle(title);
  if (announce !== announced) document.getElementById("announcer").textContent = announced = announce;
  // If the focused control is gone, the keyboard carries on from the board rather than the top of the page.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    match().tabIndex = -1;
    match().focus({ preventScroll: true });
  }
  showAnswer();
  point();
  noteNewMessage();
  document.dispatchEvent(new Event("redrawn"));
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

// On a phone the chat is below the fold, so a new message also shows for a moment at the top.
function noteNewMessage() {
  const message = newestMessage();
  if (!message || message.id === lastMessage) return;
  lastMessage = message.id;
  if (message.getBoundingClientRect().top < innerHeight) return;
  const [author, text] = [message.firstChild, message.lastChild].map((part) => part.textContent);
  const toast = Object.assign(document.createElement("a"), { href: "#talk", className: "toast", textContent: `${author}: ${text.slice(0, 80)}` });
  document.getElementById("main").append(toast);
  setTimeout(() => toast.remove(), MESSAGE_MS);
}

// A lesson's advice names the control to use.
function point() {
  const control = document.getElementById("advice")?.dataset.control;
  document.querySelector(".pointed")?.classList.remove("pointed");
  if (control) document.querySelector(control)?.classList.add("pointed");
}

showAnswer();
point();
