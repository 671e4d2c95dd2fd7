// Outpost's controls: choosing a region, the steppers, the slider, the tools and the keys. The server judges the numbers.

import { changed } from "./allocation-draft.js";
import { amount, army, choose, chosenField, fields, sent } from "./allocation-form.js";

const HOLD_MS = 400;
const REPEAT_MS = 60;
const KEY_STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

// For each form, the plans that Undo goes back to, and the control that was last used.
const histories = new WeakMap();

// Call this before a change. One run of changes to one field is undone as a whole.
function remember(form, control) {
  if (!histories.has(form)) histories.set(form, { plans: [] });
  const history = histories.get(form);
  if (history.control !== control || !control.name) history.plans.push(fields(form).map((field) => field.value));
  history.control = control;
  form.querySelector("[data-undo]").disabled = false;
}

function undo(button) {
  const history = histories.get(button.form);
  history.control = null;
  fillIn(button.form, history.plans.pop());
  if (history.plans.length) return;
  button.nextElementSibling.focus({ preventScroll: true });
  button.disabled = true;
}

function fillIn(form, plan) {
  fields(form).forEach((field, at) => (field.value = plan[at]));
  changed(form);
}

// Steppers and the slider stop where the soldiers at home run out.
function send(field, wanted) {
  const atHome = Math.max(0, army(field.form) - sent(field.form));
  remember(field.form, field);
  field.value = Math.max(0, Math.min(wanted, amount(field) + atHome));
  changed(field.form);
}

function step(button, times = 1) {
  const field = chosenField(button.form);
  send(field, amount(field) + button.dataset.step * times);
}

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const control = event.target.closest?.(`.allocation ${selector}`);
    if (control) handle(control, event);
  });
}

let holding, repeats;
on("pointerdown", "[data-step]", (button, event) => {
  if (event.button) return; // A context menu would swallow the release, and the steps would never stop.
  repeats = 0;
  const repeat = () => {
    step(button, Math.ceil(1.1 ** Math.max(0, ++repeats - 15)));
    holding = setTimeout(repeat, REPEAT_MS);
  };
  clearTimeout(holding);
  holding = setTimeout(repeat, HOLD_MS);
});
on("pointerout", "[data-step]", (button, event) => button.contains(event.relatedTarget) || clearTimeout(holding));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(holding));
on("click", "[data-step]", (button) => (repeats ? (repeats = 0) : step(button)));
on("input", "[type=range]", (slider) => send(chosenField(slider.form), Number(slider.value)));

on("click", "[data-undo]", undo);
on("click", "[data-orders]", (button) => {
  remember(button.form, button);
  fillIn(button.form, button.dataset.orders.split(" "));
});

// With a mouse, a click also readies the region for typing. On a phone that would bring up the keyboard.
on("click", ".region", (region) => {
  const field = region.querySelector("[name=soldiers]");
  if (matchMedia("(pointer: fine)").matches) field.focus({ preventScroll: true });
  else if (document.activeElement !== field) fields(field.form).forEach((other) => other.blur());
  choose(field);
});
on("click", "[data-type]", ({ form }) => chosenField(form).focus({ preventScroll: true }));

on("focusin", "[name=soldiers]", (field) => {
  choose(field);
  field.select();
});
on("beforeinput", "[name=soldiers]", (field) => remember(field.form, field));
on("input", "[name=soldiers]", ({ form }) => changed(form));
on("keydown", "[name=soldiers]", (field, event) => {
  const by = KEY_STEPS[event.key];
  if (!by && event.key !== "Enter") return;
  event.preventDefault();
  if (by) return send(field, amount(field) + by);
  const all = fields(field.form);
  (all[all.indexOf(field) + 1] ?? field.form.querySelector(".primary")).focus();
});
