// Plays a turn out on a copy of the table, from the script that games/web/boards/outpost18/playback.py writes.
//
// The real table stays in the page, unseen, so live updates and screen readers carry on as usual.

import { showChange, snapshot, stopMotion } from "./duel-motion.js";
import { isMeantToSkip } from "./skipping.js";
import { stillness } from "./stillness.js";

const OPENING_MS = 350;
const BEAT_MS = 1200;
const SHORTEST_BEAT_MS = 450;
// A long turn is played faster, and faster still while the reader's own clock runs.
const TURN_MS = 12_000;
const HURRIED_TURN_MS = 5000;

const byId = (id) => document.getElementById(id);
// What a big screen has played does not count as seen by a player who uses the same browser.
const seenKey = () => `${byId("screen") ? "duel-screened" : "duel-seen"}:${byId("duel").dataset.match}`;
const readScript = () => JSON.parse(byId("playback")?.dataset.script ?? '{"beats": []}');
const markStage = (isOn) => document.querySelector(".stage")?.toggleAttribute("data-playing", isOn);

let timer = null;
// The step that a replay showed before this one.
let replayStep = Infinity;

export const isPlaying = () => timer !== null;

// The number of the last move that needs no playing. A first visit is shown the last turn.
function lastSeenMove(beats) {
  const stored = localStorage.getItem(seenKey());
  return stored === null ? beats[startOfLastTurn(beats)].move - 1 : Number(stored);
}

const startOfLastTurn = (beats) => beats.findIndex((beat) => beat.turn === beats.at(-1).turn);

function markSeen() {
  const { beats } = readScript();
  if (beats.length && !("replay" in byId("duel").dataset)) localStorage.setItem(seenKey(), beats.at(-1).move);
}

// A replay plays when it steps forward. A live table plays each move once in each browser, while it is in sight.
export function playWhatIsNew() {
  const duel = byId("duel");
  if (!duel) return;
  const script = readScript();
  let seen;
  if ("replay" in duel.dataset) {
    stop();
    [seen, replayStep] = [replayStep, Number(duel.dataset.step)];
  } else if (script.beats.length && !isPlaying() && !document.hidden) {
    seen = lastSeenMove(script.beats);
    markSeen();
  } else {
    return;
  }
  const first = script.beats.findIndex((beat) => beat.move > seen);
  if (first >= 0 && !stillness.matches) play(script, first);
}

function play({ beats, frames }, first) {
  const [table, pieces] = [copyOfTable(), copiesOfPieces()];
  const allowed = "hurried" in byId("duel").dataset ? HURRIED_TURN_MS : TURN_MS;
  const beatMs = Math.max(SHORTEST_BEAT_MS, Math.min(BEAT_MS, allowed / (beats.length - first)));

  function playBeat(number) {
    const beat = beats[number];
    if (!beat || !table.isConnected) {
      stop();
      playWhatIsNew(); // More moves may have come in meanwhile.
      return;
    }
    stopMotion();
    const before = snapshot(table);
    layOut(table, pieces, frames[number + 1]);
    table.querySelector(".headline").textContent = beat.text;
    if (beat.card === "core") table.querySelector(`[data-spot="${1 - beat.seat}-core"]`).classList.add("fallen");
    showChange(table, before, beat);
    timer = setTimeout(playBeat, beatMs, number + 1);
  }

  layOut(table, pieces, frames[first]);
  table.querySelector(".headline").textContent = beats[first].text;
  byId("theatre").append(table);
  byId("theatre").hidden = false;
  markStage(true);
  timer = setTimeout(playBeat, OPENING_MS, first);
}

// The copy has nothing to press but Skip.
function copyOfTable() {
  const table = byId("table").cloneNode(true);
  table.querySelectorAll("[popover], .again").forEach((control) => control.remove());
  for (const element of [table, ...table.querySelectorAll("*")]) {
    element.removeAttribute("id");
    element.removeAttribute("data-part");
    element.classList.remove("fallen", "exposed", "to-move", "pointed");
  }
  table.querySelectorAll(".half, .pile, .bulletin > p").forEach((part) => (part.inert = true));
  table.querySelector(".bulletin").append(byId("theatre").querySelector(".skip-turn").cloneNode(true));
  return table;
}

// Every ship and upgrade that the script can name. A spare comes last, since it shows what its attack hit for.
function copiesOfPieces() {
  const slots = [...document.querySelectorAll("#table [data-piece], #playback [data-piece]")];
  return new Map(slots.map((slot) => {
    const [copy, piece] = [document.createElement("div"), document.createElement("span")];
    [copy.className, piece.className, copy.dataset.piece] = ["slot", "piece", slot.dataset.piece];
    piece.append(slot.querySelector(".card").cloneNode(true));
    copy.append(piece);
    return [slot.dataset.piece, copy];
  }));
}

function layOut(table, pieces, { lanes, figures }) {
  for (const lane of table.querySelectorAll("[data-lane]")) {
    lane.replaceChildren(...lanes[lane.dataset.lane].map((name) => pieces.get(name)));
  }
  for (const figure of table.querySelectorAll("[data-figure]")) figure.textContent = figures[figure.dataset.figure];
  table.querySelector(".pool").hidden = !figures.damage;
}

function stop() {
  if (!isPlaying()) return;
  clearTimeout(timer);
  timer = null;
  stopMotion();
  // A big screen can move on to the next room in mid-turn, and then has no table.
  byId("theatre")?.querySelector(".table")?.remove();
  byId("theatre")?.toggleAttribute("hidden", true);
  markStage(false);
}

// The result waits for the player's own winning blow, as it does for a rival's.
export async function waitForMotion(motion) {
  markStage(true);
  await motion;
  markStage(isPlaying());
}

function respondTo(event) {
  if (!isMeantToSkip(event)) return;
  const asksAgain = event.target.closest?.("#watch-again");
  if (isPlaying()) {
    // A key that skips must not also press the button that starts the turn again.
    if (asksAgain && event.key !== "Tab") event.preventDefault();
    markSeen();
    stop();
  } else if (asksAgain && event.type === "click") {
    const script = readScript();
    play(script, startOfLastTurn(script.beats));
  } else {
    stopMotion();
  }
}

for (const type of ["click", "keydown"]) document.addEventListener(type, respondTo, true);
document.addEventListener("wheel", respondTo, { passive: true });
