// Countdowns, by the server's clock.

import { fill } from "./words.js";

let offset = 0;

export function setServerTime(iso) {
  offset = Date.parse(iso) - Date.now();
}

function timeLeft(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return fill(document.body.dataset.daysLeft, { days, hours });
  return hours ? fill(document.body.dataset.hoursLeft, { hours, minutes }) : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function tick() {
  for (const time of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.floor((Date.parse(time.dateTime) - Date.now() - offset) / 1000));
    const text = timeLeft(seconds);
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("urgent", seconds < 10);
  }
}

setServerTime(document.documentElement.dataset.now);
setInterval(tick, 250);
