// Chooses which round a board shows: each one that the player has not seen, in order, and any that they ask for again.

import { millisecondsUntil } from "./countdown.js";
import { focusRegion, whenRedrawn } from "./morph.js";
import { ask } from "./requests.js";
import { play, skip } from "./reveal.js";
import { fill } from "./words.js";

// A round that came up by itself stays for at least this long, and goes when the next has only this long left.
const LINGER_MS = 4000;
const PLANNING_MS = 40_000;

// It is outside the live region, so its `data-showing` outlasts a redrawing.
const main = document.getElementById("main");
const theatre = () => document.querySelector(".theatre[data-latest]");
const latest = () => Number(theatre().dataset.latest);
const seenKey = () => `seen:${theatre().dataset.code}`;
const lastSeen = () => Number(localStorage.getItem(seenKey()));

// The theatre that has been dealt with, the drawings of its rounds, and the round that it shows.
let known = null;
let drawings = new Map();
let shown = 0;
// The theatre's `data-keep` when those drawings were fetched. It changes with a player's name.
let drawnFor = "";
let leavingTimer;

function markSeen(round) {
  if (round > lastSeen()) localStorage.setItem(seenKey(), round);
}

// Gives the round's page, or nothing if it cannot be had.
async function fetchRound(round) {
  const answer = await ask(`${theatre().dataset.roundsUrl}${round}/`);
  const fought = answer?.ok && new DOMParser().parseFromString(answer.text, "text/html").getElementById("fought");
  if (fought) drawings.set(round, fought.querySelector(".reveal"));
  return fought;
}

// The keyboard follows the main button, unless the player is busy elsewhere on the page.
function focusMainButton() {
  const focused = document.activeElement;
  if (!focused.matches("body, #match, .curtain > *, .planning *, [data-shows]")) return;
  const buttons = [...theatre().querySelectorAll(".curtain > *")];
  buttons.find((button) => button.offsetParent)?.focus({ preventScroll: true });
}

async function show(round, { isCatchingUp = false } = {}) {
  const current = theatre();
  if (!drawings.has(round) && !(await fetchRound(round))) round = latest();
  if (current !== theatre()) return;
  skip();
  clearTimeout(leavingTimer);
  shown = round;
  const reveal = drawings.get(round);
  const standing = current.querySelector(".reveal");
  if (standing !== reveal) standing.replaceWith(reveal);
  main.dataset.showing = isCatchingUp && round < latest() ? "catching-up" : "round";
  for (const [words, number] of [["#round-shown", round], ["[data-reveal-next]", round + 1]]) {
    const element = document.querySelector(words);
    element.textContent = fill(element.dataset.sentence, { number });
  }
  const performance = play(reveal, { isHurried: "hurried" in current.dataset });
  focusMainButton();
  await performance;
  if (current !== theatre() || shown !== round) return;
  if (!document.hidden) markSeen(round);
  focusMainButton();
  if (isCatchingUp && round === latest() && "hurried" in current.dataset) leaveInTime();
}

// A live clock runs on behind the reveal, and a player who only watches must not lose their round to it.
function leaveInTime() {
  const clock = document.querySelector(".clock [data-countdown]");
  if (!clock) return;
  leavingTimer = setTimeout(() => {
    const wasFocused = theatre()?.contains(document.activeElement);
    close();
    if (wasFocused) focusRegion(document.getElementById("match"));
  }, Math.max(LINGER_MS, millisecondsUntil(clock.dateTime) - PLANNING_MS));
}

function close() {
  clearTimeout(leavingTimer);
  delete main.dataset.showing;
  document.getElementById("round-shown")?.replaceChildren();
}

// A player who has moved in a later round, on whatever device, has seen those before it.
async function firstMissed() {
  const unseen = Math.max(lastSeen() + 1, Number(theatre().dataset.first));
  if (unseen >= latest() || !("playsHere" in theatre().dataset)) return latest();
  const fought = await fetchRound(unseen);
  return fought ? Math.min(latest(), Math.max(unseen, Number(fought.dataset.lastPlayed))) : latest();
}

// A plan that has been begun shows that the last round was seen, perhaps on another device.
const hasMovedOn = () => Boolean(document.querySelector("#locked, .allocation .sent, #answer [role=alert], #answer dialog"));

async function showWhatIsNew() {
  const current = theatre();
  const drawing = current?.querySelector(".reveal");
  // The end of a match redraws the theatre in place, which turns an earlier round's drawing into the latest round's.
  const isIntact = drawing && drawings.get(Number(drawing.dataset.round)) === drawing;
  if (isIntact && current.dataset.keep !== drawnFor) drawings = new Map([[Number(drawing.dataset.round), drawing]]);
  drawnFor = current?.dataset.keep;
  if (current === known && isIntact) return;
  if (document.hidden) return; // It waits for the player to look.
  const isFirstLook = !main.dataset.looked;
  main.dataset.looked = "yes";
  known = current;
  close();
  if (!current) return;
  drawings = new Map([[latest(), drawing]]);
  if (isFirstLook && hasMovedOn()) markSeen(latest());
  const isOldNews = isFirstLook && current.matches(".always") && !("playsHere" in current.dataset);
  if (isOldNews || lastSeen() >= latest()) return;
  main.dataset.showing = "waiting"; // Or the latest round and the result would give the story away meanwhile.
  const round = await firstMissed();
  if (current === theatre()) show(round, { isCatchingUp: true });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  // Whoever steps through the battles is reading them, and leaves when they are done.
  if (target.closest(".reveal")) clearTimeout(leavingTimer);
  const asked = target.closest("[data-shows]");
  if (asked && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    scrollTo(0, 0);
    show(Number(asked.dataset.shows)).then(() => theatre().matches(".always") && theatre().scrollIntoView());
  } else if (target.closest("[data-reveal-next]")) {
    show(shown + 1, { isCatchingUp: true });
  } else if (target.closest("[data-reveal-done]")) {
    markSeen(latest());
    close();
    scrollTo(0, 0);
    // A press by keyboard carries on to the first region.
    if (!event.detail) document.querySelector(".allocation [name=soldiers]")?.focus({ preventScroll: true });
  }
});
whenRedrawn("match", showWhatIsNew);
document.addEventListener("visibilitychange", showWhatIsNew);
showWhatIsNew();
