// What a puzzle's page does beside its board.

import "./answers.js";
import "./buttons.js";
import { whenRedrawn } from "./morph.js";

whenRedrawn("match", () => {
  const { announce } = document.getElementById("match").dataset;
  document.getElementById("announcer").textContent = announce;
});

// A table shows a turn as it ends. The solution is new to the player, so it is played out from its start.
const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
if (document.querySelector(".verdict.shown") && !isStill) document.getElementById("watch-again")?.click();
