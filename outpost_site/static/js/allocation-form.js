// Reading an allocation's fields as the server reads them, and showing the plan on the map and in the dock.

import { drawSquad, march } from "./squads.js";
import { fill, grouped } from "./words.js";

export const fields = (form) => [...form.querySelectorAll("[name=soldiers]")];
const typed = (field) => field.value.normalize("NFKC").replace(/\s/g, "");
// This is `core.typed.whole_number`. Thousands may be set apart by any mark but the one that begins a fraction.
const WHOLE_NUMBER = /^(\+?(\d{1,15}|[1-9]\d{0,2}([.,'’])\d{3}(\3\d{3}){0,3}))?$/;
export const isNumber = (field) => WHOLE_NUMBER.test(typed(field)) && !typed(field).includes(field.form.dataset.decimalMark);
export const amount = (field) => (isNumber(field) ? Number(typed(field).replace(/\D/g, "")) : 0);
export const army = (form) => Number(form.dataset.army);
export const sent = (form) => fields(form).reduce((sum, field) => sum + amount(field), 0);

// The field that the dock adjusts. The choice is kept here, because redrawing a region drops its classes.
let chosen = null;
export const chosenField = (form) => (chosen?.form === form ? chosen : fields(form)[0]);

export function choose(field) {
  chosen = field;
  drawPlan(field.form);
}

function drawRegion(field) {
  const { form } = field;
  const region = field.closest(".region");
  field.setAttribute("aria-invalid", !isNumber(field));
  field.setAttribute("aria-describedby", "chosen-region");
  region.classList.toggle("sent", amount(field) > 0);
  region.classList.toggle("chosen", field === chosenField(form));
  const gained = drawSquad(region.querySelector(".squad"), amount(field));
  const camp = form.querySelector(".camp .tally");
  if (gained > 0) march(gained, camp, field, form);
  if (gained < 0) march(-gained, field, camp, form);
}

function drawDock(field, left) {
  const region = field.closest(".region");
  const dock = field.form.querySelector(".dock");
  const name = region.querySelector(".name").textContent;
  const token = region.querySelector(".token");
  if (!dock.querySelector(".token").isEqualNode(token)) dock.querySelector(".token").replaceWith(token.cloneNode(true));
  dock.querySelector("[data-name]").textContent = name;
  dock.querySelector("[data-effect]").textContent = region.dataset.effect;
  dock.querySelector(".count").textContent = grouped(amount(field));
  for (const control of dock.querySelectorAll("[data-label]")) {
    control.setAttribute("aria-label", fill(control.dataset.label, { region: name }));
  }
  const words = dock.querySelector("[data-unopposed]");
  const back = unopposed(region, amount(field));
  words.textContent = back ? fill(words.dataset.unopposed, { soldiers: grouped(back) }) : "";
  const slider = dock.querySelector("[type=range]");
  slider.value = amount(field);
  slider.style.setProperty("--sent", `${(100 * amount(field)) / army(field.form)}%`);
  slider.style.setProperty("--reach", `${(100 * (amount(field) + left)) / army(field.form)}%`);
}

function unopposed(region, soldiers) {
  if (!region.dataset.reward || !soldiers) return 0;
  const [times, over, plus] = region.dataset.reward.split(" ").map(Number);
  return Math.floor((soldiers * times) / over) + plus;
}

function drawHome(form, left) {
  form.classList.toggle("over", left < 0);
  drawSquad(form.querySelector(".camp .squad"), left);
  const tally = form.querySelector(".camp .tally");
  // Screen readers announce the camp whenever its text is set.
  if (tally.textContent !== grouped(left)) tally.textContent = grouped(left);
  form.querySelector("[data-within]").hidden = left < 0;
  form.querySelector("[data-over]").hidden = left >= 0;
  const words = form.querySelector(".reserve > :not([hidden])");
  words.querySelector("[data-sent]").textContent = grouped(sent(form));
  words.querySelector("[data-left]").textContent = grouped(Math.abs(left));
}

export function drawPlan(form) {
  const left = army(form) - sent(form);
  fields(form).forEach(drawRegion);
  drawDock(chosenField(form), left);
  drawHome(form, left);
}
