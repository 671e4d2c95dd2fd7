// Tells a screen reader when a tournament's page has news.

import { whenRedrawn } from "./morph.js";

const news = () => document.getElementById("tournament").dataset.announce;
let announced = news();

whenRedrawn("tournament", () => {
  if (news() !== announced) document.getElementById("announcer").textContent = announced = news();
});
