// Private notes. Each change is kept in the browser until the server has it, and any page sends what is left.

import { keep, keptNames, newKey, recall } from "./kept.js";
import { whenRedrawn } from "./morph.js";
import { askQuietly, leaveExpiredPage, reasonOf } from "./requests.js";

const PAUSE_MS = 700;
const RETRY_MS = 5000;

const form = () => document.getElementById("note");
// By these two the server tells this tab's next change from a change made in another tab or on another device.
const writer = newKey();
let sequence = 0;
const OWN = `note:${writer}`;
const sending = new Set();
let timer;

function say(sentence) {
  form()?.querySelector("[role=status]").replaceChildren(form().dataset[sentence] ?? sentence);
}

function show({ text, revision }) {
  const { note, revision: base } = form().elements;
  base.value = revision;
  if (note.value.trim() !== text) note.value = text;
}

function remember() {
  const { note, revision } = form().elements;
  keep(OWN, { url: form().action, fields: { note: note.value, revision: revision.value, writer, sequence: ++sequence } });
  say("saving");
}

async function send(name) {
  const unsaved = recall(name);
  if (!unsaved || sending.has(name)) return;
  sending.add(name);
  const answer = await askQuietly(unsaved.url, unsaved.fields);
  sending.delete(name);
  const isOutdated = recall(name)?.fields.sequence > unsaved.fields.sequence;
  if (!answer) setTimeout(send, RETRY_MS, name);
  else if (isOutdated) return send(name);
  else if (answer.ok) keep(name, null);
  if (name === OWN && form()) showOutcome(answer);
}

function showOutcome(answer) {
  if (!answer) return say("offline");
  if (!answer.ok) return reasonOf(answer) ? say(reasonOf(answer)) : leaveExpiredPage(answer);
  const saved = JSON.parse(answer.text);
  show(saved);
  say(saved.is_merged ? "merged" : "saved");
}

const sendAll = () => keptNames("note:").forEach(send);

document.addEventListener("input", ({ target }) => {
  if (!form() || target.form !== form()) return;
  remember();
  clearTimeout(timer);
  timer = setTimeout(send, PAUSE_MS, OWN);
});

// The note was changed elsewhere. Text that is not saved yet stays, and the server will keep both.
whenRedrawn("talk", () => {
  const { text, revision } = document.getElementById("saved-note").dataset;
  if (!recall(OWN) && Number(revision) > Number(form().elements.revision.value)) show({ text, revision });
});

// A phone may end a hidden tab with no further event, so the last change goes as the tab is hidden.
function sendAtOnce() {
  sending.delete(OWN);
  send(OWN);
}
addEventListener("pagehide", sendAtOnce);
document.addEventListener("visibilitychange", () => document.hidden && sendAtOnce());
addEventListener("online", sendAll);

// What an earlier page left unsaved for this match comes back into the field. Other matches' notes are just sent.
const leftOver = keptNames("note:").find((name) => recall(name).url === form()?.action);
if (leftOver) {
  const { note, revision } = recall(leftOver).fields;
  keep(leftOver, null);
  // It may have arrived after all, with only the answer lost.
  if (note.trim() !== form().elements.note.value) {
    show({ text: note, revision });
    remember();
    form().closest("details").open = true;
  }
}
sendAll();
