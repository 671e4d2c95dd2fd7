// The buttons of a match's page. Their requests take turns, so none is dropped and the answers come in order.

import { holding, partsOf, poll } from "./live.js";
import { morph, whenRedrawn } from "./morph.js";
import { ask, fieldsOf, leaveExpiredPage } from "./requests.js";
import { showTrouble } from "./trouble.js";

const NOTICE_MS = 6000;
const RETRY_MS = 2000;

const match = () => document.getElementById("match");
const pressed = new Set();
let waiting = 0;
let queue = Promise.resolve();
// The press that got no answer, for as long as the page still offers the same thing.
let unanswered = null;

// Runs the work after all earlier work.
export function inTurn(work) {
  queue = queue.then(() => holding("match", work)).catch(reportError);
  return queue;
}

// What a form would do, apart from what the player chooses in it.
const purposeOf = (form) => [form.action, form.elements.decision?.value, form.elements.plan?.value].join();

async function send(form, url, button) {
  if (!form.isConnected) {
    showTrouble("press", "overtaken");
    setTimeout(() => unanswered || showTrouble("press", null), NOTICE_MS);
    return;
  }
  const [fields, purpose] = [fieldsOf(form, button), purposeOf(form)];
  const answer = await ask(url, fields, { "Outpost-Parts": partsOf(match()).join(" ") || "none" });
  unanswered = answer ? null : purpose;
  showTrouble("press", answer ? null : "checking");
  if (!answer) return;
  if (answer.ok) match().querySelector(".sheet:popover-open")?.hidePopover();
  if (answer.ok && form.matches("[data-clears]")) form.querySelector("input:not([type=hidden])").value = "";
  const hadResult = document.getElementById("result");
  const leadsToTheTop = url.endsWith("/move/") && form.matches(".allocation, .sheet form");
  if (answer.redirect || !morph(answer.text)) return leaveExpiredPage(answer);
  // The player's own last step leads to the top, where the reveal or the result appears. Live updates never scroll.
  const isNewResult = !hadResult && document.getElementById("result");
  if (answer.ok && !form.isConnected && (leadsToTheTop || isNewResult)) scrollTo(0, 0);
}

// The request may have been carried out all the same. Only the match as it now stands can tell.
async function checkUnanswered() {
  await queue;
  if (!unanswered) return;
  if (!(await poll())) setTimeout(checkUnanswered, RETRY_MS);
  else if (unanswered) showTrouble("press", "notReceived");
}

whenRedrawn("match", () => {
  if (unanswered && ![...document.forms].map(purposeOf).includes(unanswered)) {
    unanswered = null;
    showTrouble("press", null);
  }
});

async function press(form, url, button) {
  const main = document.getElementById("main");
  main.setAttribute("aria-busy", ++waiting > 0);
  await inTurn(() => send(form, url, button));
  main.setAttribute("aria-busy", --waiting > 0);
  checkUnanswered();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (pressed.has(form)) return;
  pressed.add(form);
  await press(form, submitter?.getAttribute("formaction") ?? form.action, submitter);
  pressed.delete(form);
});

document.addEventListener("change", ({ target: { form } }) => form?.dataset.draftsTo && press(form, form.dataset.draftsTo));
