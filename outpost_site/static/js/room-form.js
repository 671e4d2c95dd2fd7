// Shows only the chosen game's settings, and keeps the clock's presets and its free field exclusive.

const form = document.getElementById("room-form");
const { game, other_clock: other, turn_seconds: presets } = form.elements;

function update({ target }) {
  for (const part of form.querySelectorAll("[data-games]")) part.hidden = !part.dataset.games.split(" ").includes(game.value);
  if (target?.name === "turn_seconds") other.value = "";
  if (other.value.trim()) presets.forEach((preset) => (preset.checked = false));
}

form.addEventListener("input", update);
update({});
form.querySelector("[aria-invalid=true]")?.focus(); // On a phone it may be out of sight.
