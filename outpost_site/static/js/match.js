// Keeps a match's page in step with the server, without disturbing the player.

import { keepConnected } from "./socket.js";

const match = () => document.getElementById("match");
const trouble = document.getElementById("trouble");
const loadedGame = match().dataset.game;
let announced = match().dataset.announce;
let latest = 0;
let requests = 0;
let focused = null;

function catchUp() {
  if (!requests && latest > Number(match().dataset.version)) htmx.trigger(match(), "refresh");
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
    if (!requests) htmx.trigger(match(), "refresh"); // Where only sockets are blocked, play goes on.
  },
});

const isOurs = ({ detail }) => detail.target?.id === "match";

document.addEventListener("htmx:beforeSend", (event) => {
  if (!isOurs(event)) return;
  const { xhr, requestConfig } = event.detail;
  requests += 1;
  xhr.addEventListener("loadend", () => {
    requests -= 1;
    const answered = xhr.status > 0 && xhr.status < 500;
    if (!answered && requestConfig.verb === "post") trouble.textContent = "That did not reach the server. Please try again.";
    else if (answered && requestConfig.verb === "post") trouble.textContent = "";
    setTimeout(catchUp, answered ? 0 : 2000);
  });
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (!isOurs(event)) return;
  const { detail } = event;
  if (detail.xhr.status >= 400 && detail.xhr.status < 500) {
    // A refusal comes as the match with its reason. Anything else means that this page has expired.
    detail.shouldSwap = detail.serverResponse.includes('id="match"');
    detail.isError = false;
    if (!detail.shouldSwap) location.reload();
  } else if (detail.shouldSwap && detail.requestConfig.verb === "post") {
    document.querySelector(".sheet:popover-open")?.hidePopover();
  }
  focused = document.activeElement;
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isOurs(event)) return;
  const { game, title, announce } = match().dataset;
  if (game !== loadedGame) location.reload(); // The host chose the other game, which has its own styles.
  document.title = title;
  if (announce !== announced) document.getElementById("announcer").textContent = announced = announce;
  // If the focused control is gone, the keyboard carries on from the board rather than the top of the page.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    match().tabIndex = -1;
    match().focus({ preventScroll: true });
  }
  ask();
  document.dispatchEvent(new Event("redrawn"));
});

function ask() {
  const dialog = document.querySelector("#answer dialog[open]:not(:modal)");
  dialog?.close();
  dialog?.showModal();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-dismiss]")) return;
  event.preventDefault();
  event.target.closest("dialog")?.close();
  document.getElementById("answer").replaceChildren();
});

ask();
