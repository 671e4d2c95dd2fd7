// The offer of reminders shows push where this browser can do it, and otherwise the next best way.

import { hasPush, turnOn } from "./push.js";

const page = document.documentElement;
page.classList.toggle("can-push", isSecureContext && hasPush() && window.Notification?.permission !== "denied");

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#reminder-offer .by-push")) return;
  event.preventDefault();
  try {
    form.elements.subscription.value = JSON.stringify(await turnOn(form));
    form.submit();
  } catch {
    const problem = document.querySelector("#reminder-offer [role=alert]");
    Object.assign(problem, { textContent: form.dataset.failed, hidden: false });
    page.classList.remove("can-push");
  }
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#reminder-offer [data-decline]")) return;
  event.preventDefault();
  document.getElementById("reminder-offer").replaceChildren();
});
