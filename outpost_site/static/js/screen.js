// The big screen. It goes from match to match without leaving the page, because leaving would end full screen.

import { announceNewsOf } from "./announcer.js";
import { holding } from "./live.js";
import { morph, whenRedrawn } from "./morph.js";
import { ask, fieldsOf, leaveExpiredPage } from "./requests.js";
import { playSound } from "./sounds.js";
import "./television.js";
import { showTrouble } from "./trouble.js";

// A result stays up for at least this long before the screen goes on to the next game.
const RESULT_MS = 8000;
const CHECK_MS = 500;
// Outpost's board is enlarged in a window that is larger than this.
const [PLAIN_WIDTH, PLAIN_HEIGHT] = [1280, 720];

const screen = () => document.getElementById("screen");
const loadedGame = screen().dataset.game;
let isAsking = false;
let resultShownAt = null;

async function show(url, fields) {
  if (isAsking) return;
  isAsking = true;
  await holding("screen", async () => {
    const answer = await ask(url, fields);
    showTrouble("press", fields && !answer ? "notReceived" : null);
    if (answer && !morph(answer.text)) leaveExpiredPage(answer);
  });
  isAsking = false;
}

function followOn() {
  const [winner, following] = [document.getElementById("winner"), document.getElementById("following")];
  const isResultInSight = (winner || following) && !document.querySelector("[data-playing]");
  if (!isResultInSight) {
    resultShownAt = null;
    return;
  }
  if (resultShownAt === null) {
    resultShownAt = performance.now();
    if (winner) playSound("won");
  }
  if (following && performance.now() - resultShownAt > RESULT_MS) show(following.href);
}

// The content security policy lets scripts set styles, but not the server's HTML.
function setStyles() {
  const zoom = Math.min(innerWidth / PLAIN_WIDTH, innerHeight / PLAIN_HEIGHT);
  document.documentElement.style.setProperty("--zoom", Math.max(1, zoom));
  for (const row of document.querySelectorAll("[data-rise]")) row.style.setProperty("--rise", row.dataset.rise);
}

whenRedrawn("screen", () => {
  setStyles();
  const { game, address } = screen().dataset;
  if (address !== location.pathname) {
    history.replaceState(null, "", address);
    resultShownAt = null;
  }
  if (game !== loadedGame) location.reload(); // The host chose the other game, which has its own styles.
});
announceNewsOf("screen");

document.addEventListener("submit", (event) => {
  event.preventDefault();
  show(event.target.action, fieldsOf(event.target, event.submitter));
});

document.addEventListener("click", (event) => {
  if (event.target.closest("#following")) {
    event.preventDefault();
    show(event.target.closest("a").href);
  }
});

setInterval(followOn, CHECK_MS);
addEventListener("resize", setStyles);
setStyles();
