// What every page does: guess the time zone, salt the deal, stay live, and never come back stale.

import "./language.js";
import "./live.js";
import "./notes.js";
import { syncPush } from "./push.js";
import { cookie } from "./requests.js";
import { copy } from "./share.js";
import "./taps.js";
import "./title.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const wasZoneKnown = cookie("zone") || "account" in document.documentElement.dataset;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
// A visitor's first page is drawn before the server knows their zone. If it shows any times, it is drawn again.
const firstTime = document.querySelector("time[title]");
if (!wasZoneKnown && cookie("zone") && firstTime && firstTime.title !== zone) location.reload();

// If this fails, for want of a network for one, the next page tries again.
syncPush("account" in document.documentElement.dataset).catch(console.warn);

// Back may bring a page from the browser's memory, as it was before a move or before signing out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// This runs while capturing, so that the fields are right before anything reads the form.
document.addEventListener("submit", ({ target: { elements } }) => {
  if (elements.salt) elements.salt.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // A form that came over the socket has no token of its own.
  if (elements.csrfmiddlewaretoken && cookie("csrftoken")) elements.csrfmiddlewaretoken.value = cookie("csrftoken");
}, true);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  if (!(await copy(document.getElementById(button.dataset.copy)))) return;
  button.lastChild.textContent = ` ${document.body.dataset.copied}`;
});
