// Outpost's steppers, sliders and running total. The server judges the numbers.

const HOLD_MS = 400;
const REPEAT_MS = 60;

const fields = (form) => [...form.querySelectorAll("[name=soldiers]")];
const fieldBeside = (control) => control.parentElement.querySelector("[name=soldiers]");
const typed = (field) => field.value.normalize("NFKC").replace(/\s/g, "");
const isNumber = (field) => /^\+?(\d*|\d{1,3}(,\d{3})+)$/.test(typed(field));
const amount = (field) => (isNumber(field) ? Number(typed(field).replace(/\D/g, "")) : 0);
const army = (form) => Number(form.dataset.army);
const sent = (form) => fields(form).reduce((sum, field) => sum + amount(field), 0);
const bold = (number) => Object.assign(document.createElement("b"), { textContent: number.toLocaleString("en") });

let unsaved = null;
let isEdited = false;
let lastDraft = document.querySelector(".allocation")?.dataset.draft;

function changed(form) {
  draw(form);
  isEdited = true;
  // Typing often passes through too many on its way to the right number, which needs no error.
  unsaved = sent(form) <= army(form) && fields(form).every(isNumber) ? form : null;
  if (unsaved) htmx.trigger(form, "planned");
}

function draw(form) {
  const left = army(form) - sent(form);
  for (const field of fields(form)) {
    field.setAttribute("aria-invalid", !isNumber(field));
    field.parentElement.querySelector("[type=range]").value = amount(field);
  }
  const reserve = form.querySelector(".reserve");
  reserve.classList.toggle("over", left < 0);
  reserve.querySelector("rect").setAttribute("width", `${Math.min(100, (100 * sent(form)) / army(form))}%`);
  const rest = left < 0 ? "too many" : form.dataset.rest;
  reserve.querySelector("output").replaceChildren(bold(sent(form)), " sent · ", bold(Math.abs(left)), ` ${rest}`);
}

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

on("htmx:beforeRequest", "[data-autosave]", (saver, event) => unsaved || event.preventDefault());

document.addEventListener("redrawn", () => {
  const form = document.querySelector(".allocation");
  if (!form) return;
  const [decision, ...draft] = form.dataset.draft.split(" ");
  const isSameDecision = lastDraft?.startsWith(decision);
  if (!isSameDecision || (fields(form).every(isNumber) && fields(form).map(amount).join() === draft.join())) {
    [unsaved, isEdited] = [null, false];
  } else if (!isEdited && form.dataset.draft !== lastDraft) {
    // The draft was changed on another device.
    fields(form).forEach((field, at) => (field.value = draft[at]));
    draw(form);
  }
  lastDraft = form.dataset.draft;
});
document.addEventListener("reconnected", () => unsaved?.isConnected && changed(unsaved));

// A tab that closes within the autosave's delay must not lose the last change.
addEventListener("pagehide", () => {
  if (unsaved?.isConnected) navigator.sendBeacon(unsaved.querySelector("[data-autosave]").getAttribute("hx-post"), new FormData(unsaved));
});
