// Shows only the chosen format's settings, and keeps the stages and the last possible day up to date.

import { morph } from "./morph.js";
import { ask, fieldsOf } from "./requests.js";
import "./room-form.js";

const TYPING_MS = 300;

const form = document.getElementById("room-form");
let timer;
let latest = 0;

function showFormat() {
  for (const part of form.querySelectorAll("[data-formats]")) {
    part.hidden = !part.dataset.formats.split(" ").includes(form.elements.format.value);
  }
}

async function showOutlook() {
  const asked = ++latest;
  const answer = await ask(form.action, fieldsOf(form, form.elements.outlook));
  if (answer?.ok && asked === latest) morph(answer.text);
}

form.addEventListener("input", ({ target }) => {
  showFormat();
  if (target.name === "name") return;
  clearTimeout(timer);
  timer = setTimeout(showOutlook, TYPING_MS);
});
showFormat();
