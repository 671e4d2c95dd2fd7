// Tells a screen reader of a live region's news, which the server puts in the region's `data-announce`.

import { whenRedrawn } from "./morph.js";

export function announceNewsOf(id) {
  const news = () => document.getElementById(id).dataset.announce;
  let announced = news();
  whenRedrawn(id, () => {
    if (news() === announced) return;
    announced = news();
    document.getElementById("announcer").textContent = announced;
  });
}
