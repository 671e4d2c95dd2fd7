// Subscribes this browser to pushes, then lets the form carry the subscription to the server.

import { turnOn } from "./push.js";

const form = document.getElementById("push");
const problem = document.getElementById("push-problem");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    form.elements.subscription.value = JSON.stringify(await turnOn(form));
    form.submit();
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
  }
});
