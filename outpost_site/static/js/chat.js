// A table's chat. The field is free as soon as a line is sent, and a line that does not arrive is not lost.

import { keep, newKey, recall } from "./kept.js";
import { report } from "./live.js";
import { whenRedrawn } from "./morph.js";
import { askQuietly, leaveExpiredPage, reasonOf } from "./requests.js";
import { fill, isolated } from "./words.js";

const RETRY_MS = 3000;
const TOAST_MS = 5000;

const form = () => document.getElementById("say");
const field = () => form().elements.text;
// The games of a series share one chat, so a line that is being typed goes along to the next game.
const keptName = () => `chat:${form().dataset.series ?? form().action}`;
const newestMessage = () => document.querySelector(".chat > p");
const say = (text) => (document.getElementById("say-status").textContent = text);
// Each has a key, by which the server knows a line that is sent twice.
let unsent = [];
let lastMessage = newestMessage()?.id;

function remember() {
  keep(keptName(), field().value || unsent.length ? { typed: field().value, unsent } : null);
}

function putBack(lines, typed) {
  field().value = [...lines.map((line) => line.text), typed].filter(Boolean).join(" ");
  unsent = [];
  remember();
}

async function sendNext() {
  const answer = await askQuietly(form().action, unsent[0]);
  if (!answer) {
    say(fill(form().dataset.offline, { text: isolated(unsent[0].text) }));
    setTimeout(sendNext, RETRY_MS);
  } else if (answer.ok) {
    unsent.shift();
    remember();
    say("");
    report();
    if (unsent.length) sendNext();
  } else {
    putBack(unsent, field().value);
    if (reasonOf(answer)) say(reasonOf(answer));
    else leaveExpiredPage(answer);
  }
}

document.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  unsent.push({ text: field().value, key: newKey() });
  field().value = "";
  remember();
  if (unsent.length === 1) sendNext();
});

document.addEventListener("input", ({ target }) => form() && target === field() && remember());

// On a phone the chat is below the fold, so a new message also shows for a moment at the top.
whenRedrawn("talk", () => {
  const message = newestMessage();
  if (!message || message.id === lastMessage) return;
  lastMessage = message.id;
  if (message.getBoundingClientRect().top < innerHeight) return;
  const toast = Object.assign(document.createElement("a"), { href: "#talk", className: "toast" });
  const text = Object.assign(document.createElement("bdi"), { textContent: message.lastElementChild.textContent.slice(0, 80) });
  const crest = message.querySelector(".crest").cloneNode();
  toast.append(crest, Object.assign(document.createElement("b"), { textContent: message.dataset.author }), text);
  document.getElementById("main").append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
});

// What an earlier page could not send comes back into the field, for the player to send or not.
const leftOver = form() && recall(keptName());
if (leftOver) {
  const hasArrived = (line) => document.querySelector(`.chat [data-key="${line.key}"]`);
  putBack(leftOver.unsent.filter((line) => !hasArrived(line)), leftOver.typed);
}
