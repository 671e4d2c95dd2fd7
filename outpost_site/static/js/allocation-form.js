// Reading an allocation's fields as the server reads them, and showing what they add up to.

import { grouped } from "./words.js";

export const fields = (form) => [...form.querySelectorAll("[name=soldiers]")];
const typed = (field) => field.value.normalize("NFKC").replace(/\s/g, "");
export const isNumber = (field) => /^\+?(\d*|\d{1,3}(,\d{3})+)$/.test(typed(field));
export const amount = (field) => (isNumber(field) ? Number(typed(field).replace(/\D/g, "")) : 0);
export const army = (form) => Number(form.dataset.army);
export const sent = (form) => fields(form).reduce((sum, field) => sum + amount(field), 0);

function drawRegion(field) {
  const region = field.closest(".region");
  field.setAttribute("aria-invalid", !isNumber(field));
  region.querySelector("[type=range]").value = amount(field);
  region.classList.toggle("sent", amount(field) > 0);
  const unopposed = region.querySelector("[data-reward]");
  if (!unopposed) return;
  const [times, over, plus] = unopposed.dataset.reward.split(" ").map(Number);
  unopposed.querySelector("span").textContent = grouped(Math.floor((amount(field) * times) / over) + plus);
}

export function drawTotal(form) {
  const left = army(form) - sent(form);
  fields(form).forEach(drawRegion);
  const reserve = form.querySelector(".reserve");
  reserve.classList.toggle("over", left < 0);
  reserve.querySelector("rect").setAttribute("width", `${Math.min(100, (100 * sent(form)) / army(form))}%`);
  reserve.querySelector("[data-within]").hidden = left < 0;
  reserve.querySelector("[data-over]").hidden = left >= 0;
  const words = reserve.querySelector("output > :not([hidden])");
  words.querySelector("[data-sent]").textContent = grouped(sent(form));
  words.querySelector("[data-left]").textContent = grouped(Math.abs(left));
}
