// Saves an allocation as it is made, and says plainly whenever what is shown is not what is saved.

import { inTurn } from "./buttons.js";
import { whenRedrawn } from "./morph.js";
import { askQuietly, fieldsOf, leaveExpiredPage, reasonOf } from "./requests.js";
import { amount, army, drawPlan, fields, isNumber, sent } from "./allocation-form.js";
import { fill, grouped } from "./words.js";

const PAUSE_MS = 250;
const RETRY_MS = 3000;

const allocation = () => document.querySelector(".allocation");
const shown = (form) => fields(form).map(amount).join(" ");
// The form that holds changes which the server does not have.
let edited = null;
let failure = "";
let timer;

// Why the form cannot be saved as it stands, as the name of one of its sentences.
function fault(form) {
  if (!fields(form).every(isNumber)) return "notANumber";
  return sent(form) > army(form) ? "tooMany" : "";
}

function showState(form) {
  const status = form.querySelector("[data-saving]");
  const problem = edited === form ? fault(form) || failure : "";
  status.textContent = status.dataset[problem] ?? problem;
  form.classList.toggle("unsaved", Boolean(problem));
}

// The server answers a saved draft with no drawing, so the page brings its own words up to date.
function markSaved(form, soldiers, draftStamp) {
  const match = document.getElementById("match");
  const total = soldiers.reduce((sum, number) => sum + number, 0);
  form.dataset.draft = soldiers.join(" ");
  match.dataset.stamp = match.dataset.stamp.replace(/[^.]*$/, draftStamp);
  for (const words of match.querySelectorAll("[data-if-drafted]")) {
    words.hidden = (words.dataset.ifDrafted === "yes") !== total > 0;
    if (words.dataset.sentence) words.textContent = fill(words.dataset.sentence, { sent: grouped(total) });
    words.closest("[data-part]")?.removeAttribute("data-part");
  }
}

async function save() {
  const form = edited;
  if (!form?.isConnected || fault(form)) return;
  const soldiers = fields(form).map(amount);
  const answer = await askQuietly(form.dataset.draftUrl, fieldsOf(form));
  if (answer?.ok) {
    markSaved(form, soldiers, answer.headers.get("Outpost-Draft"));
    if (!fault(form) && shown(form) === form.dataset.draft) edited = null;
  } else if (!answer) {
    clearTimeout(timer);
    timer = setTimeout(inTurn, RETRY_MS, save);
  } else if (!reasonOf(answer)) {
    return leaveExpiredPage(answer);
  }
  failure = answer?.ok ? "" : answer ? reasonOf(answer) : "offline";
  showState(form);
}

export function changed(form) {
  edited = form;
  drawPlan(form);
  showState(form);
  clearTimeout(timer);
  timer = setTimeout(inTurn, PAUSE_MS, save);
}

whenRedrawn("match", () => {
  const form = allocation();
  if (!form) return;
  if (edited !== form && shown(form) !== form.dataset.draft) {
    // The draft was changed on another device.
    form.dataset.draft.split(" ").forEach((soldiers, at) => (fields(form)[at].value = soldiers));
  }
  drawPlan(form);
  showState(form);
});

if (allocation()) drawPlan(allocation());

// A tab that closes within the pause must not lose the last change.
addEventListener("pagehide", () => {
  if (edited?.isConnected && !fault(edited)) askQuietly(edited.dataset.draftUrl, fieldsOf(edited));
});
