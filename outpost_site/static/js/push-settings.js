// Subscribes this browser to pushes, then lets the form carry the subscription to the server.

import { hasPush, subscribe } from "./push.js";

const form = document.getElementById("push");
const problem = document.getElementById("push-problem");

async function turnOn() {
  if (!isSecureContext) throw new Error(form.dataset.insecure);
  if (!hasPush()) throw new Error(form.dataset.unsupported);
  if ((await Notification.requestPermission()) !== "granted") throw new Error(form.dataset.blocked);
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  return subscribe(pushManager, form.dataset.key);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    form.elements.subscription.value = JSON.stringify(await turnOn());
    form.submit();
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
  }
});
