// What a match's page does each time that it is drawn again.

import { announceNewsOf } from "./announcer.js";
import "./answers.js";
import "./buttons.js";
import "./chat.js";
import "./match-sounds.js";
import { whenRedrawn } from "./morph.js";
import "./series.js";
import { setTitle } from "./title.js";

const match = () => document.getElementById("match");
const loadedGame = match().dataset.game;

whenRedrawn("match", () => {
  const { game, title } = match().dataset;
  if (game !== loadedGame) location.reload(); // The host chose the other game, which has its own styles.
  setTitle(title);
});
announceNewsOf("match");
