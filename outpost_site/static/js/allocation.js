// Outpost's steppers, sliders and keys. The server judges the numbers.

import { changed } from "./allocation-draft.js";
import { amount, army, fields, sent } from "./allocation-form.js";

const HOLD_MS = 400;
const REPEAT_MS = 60;

const fieldBeside = (control) => control.parentElement.querySelector("[name=soldiers]");

// Steppers and sliders stop where the reserve runs out.
function send(field, wanted) {
  const most = army(field.form) - sent(field.form) + amount(field);
  field.value = Math.max(0, wanted > amount(field) ? Math.min(wanted, Math.max(most, amount(field))) : wanted);
  changed(field.form);
}

function fill(form, soldiers) {
  fields(form).forEach((field, at, all) => (field.value = soldiers(at, all.length)));
  changed(form);
}

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    if (event.target.matches?.(`.allocation ${selector}`)) handle(event.target, event);
  });
}

let holding, held;
const step = (button, times = 1) => send(fieldBeside(button), amount(fieldBeside(button)) + button.dataset.step * times);

on("pointerdown", "[data-step]", (button) => {
  held = 0;
  const repeat = () => {
    step(button, Math.ceil(1.1 ** Math.max(0, ++held - 15)));
    holding = setTimeout(repeat, REPEAT_MS);
  };
  holding = setTimeout(repeat, HOLD_MS);
});
for (const type of ["pointerup", "pointercancel", "pointerout"]) addEventListener(type, () => clearTimeout(holding));

on("click", "[data-step]", (button) => (held ? (held = 0) : step(button)));
on("click", "[data-clear]", ({ form }) => fill(form, () => 0));
on("click", "[data-spread]", ({ form }) => fill(form, (at, count) => Math.floor((army(form) + count - 1 - at) / count)));
on("input", "[type=range]", (slider) => send(fieldBeside(slider), Number(slider.value)));
on("input", "[name=soldiers]", ({ form }) => changed(form));
on("focusin", "[name=soldiers]", (field) => field.select());
on("keydown", "[name=soldiers]", (field, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[event.key];
  if (!by && event.key !== "Enter") return;
  event.preventDefault();
  if (by) return send(field, amount(field) + by);
  const all = fields(field.form);
  (all[all.indexOf(field) + 1] ?? field.form.querySelector(".primary")).focus();
});
