// Shows only the chosen game's settings, keeps the three ways to set a clock exclusive, and proposes a series.

const form = document.getElementById("room-form");
const { game, seats, other_clock: other, turn_seconds: presets, first_to: wins } = form.elements;
const schedule = [...document.querySelectorAll("#fixed-deadlines input")];
const hasSchedule = () => schedule.some((control) => control.value.trim());
// A form that was filled in before has none, and neither has one in which the host has chosen the wins.
let proposals = JSON.parse(document.getElementById("wins-needed").dataset.proposals ?? "null");

// The clock that is chosen or typed, in seconds and near enough to tell a live one. It is 0 while there is none.
function clock({ units }) {
  const plain = other.value.normalize("NFKD").replace(/\p{M}|\s(?=\d{3})/gu, "").toLowerCase();
  const typed = [...plain.matchAll(/(\d+(?:[.,]\d+)?)?\s*(\p{L}+)/gu)];
  return typed.reduce((sum, [, number = "1", unit]) => sum + number.replace(",", ".") * (units[unit] ?? 0), Number(presets.value));
}

function propose() {
  const seconds = hasSchedule() ? proposals.longClock : clock(proposals);
  if (!seconds) return;
  const isLive = seconds < proposals.longClock;
  wins.value = (isLive && proposals.wins[`${game.value} ${seats.value}`]) || 1;
}

function update({ target }) {
  for (const part of form.querySelectorAll("[data-games]")) part.hidden = !part.dataset.games.split(" ").includes(game.value);
  if (target?.name === "turn_seconds" || schedule.includes(target)) other.value = "";
  if (target?.name === "turn_seconds" || target === other) schedule.forEach((control) => (control.value = ""));
  if (other.value.trim() || hasSchedule()) presets.forEach((preset) => (preset.checked = false));
  if (target && proposals) propose();
}

form.addEventListener("click", ({ target }) => target.name === "first_to" && (proposals = null));
form.addEventListener("input", update);
update({});
form.querySelector("[aria-invalid=true]")?.focus(); // On a phone it may be out of sight.

// Back from the new room then says what this form did, and does not offer to do it again.
form.addEventListener("submit", () => history.replaceState(null, "", form.action));

// This is the one page that a browser may store, and Back may bring it after signing out.
const [navigation] = performance.getEntriesByType("navigation");
if (navigation.type === "back_forward" && !navigation.transferSize) location.reload();
