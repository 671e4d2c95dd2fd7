// Countdowns, by the server's clock.

import { fill } from "./words.js";

export const URGENT_SECONDS = 10;

let offset = 0;

export function setServerTime(iso) {
  offset = Date.parse(iso) - Date.now();
}

export const millisecondsUntil = (iso) => Date.parse(iso) - Date.now() - offset;

function timeLeft(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return fill(document.body.dataset.daysLeft, { days, hours });
  return hours ? fill(document.body.dataset.hoursLeft, { hours, minutes }) : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  for (const time of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.floor(millisecondsUntil(time.dateTime) / 1000));
    const text = timeLeft(seconds);
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("urgent", seconds < URGENT_SECONDS);
  }
}

setServerTime(document.documentElement.dataset.now);
setInterval(tick, 250);
