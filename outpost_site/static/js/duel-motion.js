// Moves cards from where they lay to where they now are: launches, attacks, explosions and draws.
//
// A cue says what happened: { type, seat, card, target, strike }. Copies of the cards do the flying, in a layer
// above the table, so the table itself is always as the server drew it.

import { playSound } from "./sounds.js";
import { stillness } from "./stillness.js";

const SLIDE_MS = 260;
const FLIGHT_MS = 420;
const SHOT_MS = 240;
const BURST_MS = 480;
// A card that is hit stays this long, and its neighbours wait for it.
const AFTERMATH_MS = 500;
const BOLTS = 3;
const BOLT_GAP_MS = 50;

const layer = () => document.getElementById("flights");
let running = [];

// An element's middle and size, measured from the corner of the layer. A big screen zooms the whole table.
function boxOf(element) {
  const [box, origin] = [element.getBoundingClientRect(), layer().getBoundingClientRect()];
  const zoom = origin.width / layer().offsetWidth;
  const [left, top, width, height] = [box.x - origin.x, box.y - origin.y, box.width, box.height].map((length) => length / zoom);
  return { x: left + width / 2, y: top + height / 2, width, height };
}

// Where each card in sight lies, by its id.
export function snapshot(table) {
  const slots = [...table.querySelectorAll(".lane > [data-piece]")];
  return new Map(slots.map((slot) => {
    const [place, card] = slot.dataset.piece.split("-");
    const face = slot.querySelector(".card");
    return [card, { slot, place, isFar: Boolean(slot.closest(".far")), box: boxOf(face), face: face.cloneNode(true) }];
  }));
}

function animate(element, keyframes, timing) {
  const animation = element.animate(keyframes, { easing: "ease-in-out", fill: "backwards", ...timing });
  running.push(animation);
  return animation;
}

// Puts an element in the layer for the length of one animation.
function fly(element, keyframes, timing) {
  layer().append(element);
  animate(element, keyframes, timing).onfinish = () => element.remove();
}

const at = ({ x, y }, scale = 1, degrees = 0) => `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${degrees}deg) scale(${scale})`;
const make = (className) => Object.assign(document.createElement("div"), { className });

function ghostOf({ face, box, isFar }) {
  const ghost = make("ghost");
  ghost.classList.toggle("far", isFar);
  Object.assign(ghost.style, { width: `${box.width}px`, height: `${box.height}px` });
  ghost.append(face.cloneNode(true));
  return ghost;
}

// The card waits where it was for `delay`, and then goes to its destination and fades there.
function depart(card, destination, delay = 0) {
  const scale = Math.min(1, destination.height / card.box.height);
  fly(ghostOf(card), [
    { transform: at(card.box), opacity: 1 },
    { opacity: 1, offset: 0.75 },
    { transform: at(destination, scale), opacity: 0 },
  ], { duration: FLIGHT_MS, delay });
}

function arrive(card, origin) {
  fly(ghostOf(card), [
    { transform: at(origin, 0.3, -12) },
    { transform: at(card.box, 1.25, 3), offset: 0.7 },
    { transform: at(card.box) },
  ], { duration: FLIGHT_MS });
  animate(card.slot, { opacity: [0, 0] }, { duration: FLIGHT_MS });
}

function appear(card, delay) {
  animate(card.slot, { opacity: [0, 1], transform: ["scale(1.2)", "none"] }, { duration: SLIDE_MS, delay: delay + FLIGHT_MS * 0.65 });
}

function slide(card, from, delay) {
  const [right, down] = [from.x - card.box.x, from.y - card.box.y];
  if (right || down) animate(card.slot, { transform: [`translate(${right}px, ${down}px)`, "none"] }, { duration: SLIDE_MS, delay });
}

function shoot(from, to) {
  const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
  for (let bolt = 0; bolt < BOLTS; bolt++) {
    const keyframes = { transform: [at(from, 1, degrees), at(to, 1, degrees)], opacity: [0, 1, 1, 1] };
    fly(make("bolt"), keyframes, { duration: SHOT_MS, delay: bolt * BOLT_GAP_MS, easing: "linear" });
  }
}

function burst(where, scale) {
  const keyframes = { transform: [at(where, 0), at(where, scale, 15), at(where, scale * 1.15, 25)], opacity: [1, 1, 0] };
  fly(layer().querySelector(".burst").cloneNode(true), keyframes, { duration: BURST_MS, delay: SHOT_MS, easing: "ease-out" });
}

function shake(element) {
  const transform = [0, -6, 5, -3, 0].map((right) => `translateX(${right}px)`);
  animate(element, { transform }, { duration: SLIDE_MS, delay: SHOT_MS });
}

// The ship rears up and fires, and is then discarded.
function charge(ship, aim, discards) {
  const front = { x: ship.box.x + (aim.x - ship.box.x) / 10, y: ship.box.y + (aim.y - ship.box.y) / 10 };
  fly(ghostOf(ship), [
    { transform: at(ship.box), opacity: 1 },
    { transform: at(front, 1.2), offset: 0.2 },
    { transform: at(front, 1.2), opacity: 1, offset: 0.6 },
    { transform: at(discards, 0.3, 20), opacity: 0 },
  ], { duration: 2 * FLIGHT_MS });
  shoot(front, aim);
}

function passCardBack(from, to) {
  fly(make("card-back"), { transform: [at(from), at(to, 0.6, 20)], opacity: [1, 1, 0] }, { duration: FLIGHT_MS });
}

// The shots and explosions of an attack or a destruction. Gives the card that is hit, if there is one.
function fight(table, before, cue, spot) {
  const core = table.querySelector(`[data-spot="${1 - cue.seat}-core"]`);
  const victim = before.get(cue.type === "attack" ? cue.target : cue.card);
  const aim = victim?.box ?? boxOf(core);
  if (cue.type === "attack") charge(before.get(cue.card), aim, spot("discards"));
  else shoot(spot("bulletin"), aim);
  const isBlownUp = cue.type === "destroy" || (victim && cue.strike === "wreck_ship");
  if (cue.card === "core") burst(aim, 3.5);
  else burst(aim, isBlownUp ? 1.7 : 0.6);
  if (!victim) shake(core);
  playSound("battle");
  return victim;
}

// A refused action leaves its card where it was.
function hasHappened(table, before, after, { card }) {
  if (card === "core") return Boolean(table.querySelector(".fallen"));
  return !card || before.get(card)?.place !== after.get(card)?.place;
}

// Shows how the table came to differ from the snapshot. Gives a promise for the end of the motion.
export function showChange(table, before, cue) {
  stopMotion();
  const after = snapshot(table);
  if (stillness.matches || !hasHappened(table, before, after, cue)) return Promise.resolve();
  const spot = (name) => boxOf(table.querySelector(`[data-spot="${name}"]`));
  const victim = ["attack", "destroy"].includes(cue.type) ? fight(table, before, cue, spot) : undefined;
  const delayOf = (card) => (card === victim ? AFTERMATH_MS : 0);

  for (const [id, card] of after) {
    const was = before.get(id);
    if (!was) {
      arrive(card, spot({ play: `${cue.seat}-hand`, undo: "discards" }[cue.type] ?? "deck"));
    } else if (was.place === card.place && was.isFar === card.isFar) {
      slide(card, was.box, victim ? AFTERMATH_MS : 0);
    } else {
      depart(was, card.box, delayOf(was));
      appear(card, delayOf(was));
    }
  }
  for (const [id, was] of before) {
    const isAttacker = cue.type === "attack" && id === cue.card;
    if (!after.has(id) && !isAttacker) depart(was, spot(was === victim ? fateOfVictim(cue) : "discards"), delayOf(was));
  }

  // Cards that nobody here can see go face down.
  const route = { end_turn: ["deck", `${cue.seat}-hand`], discard: [`${cue.seat}-hand`, "discards"], shuffle: ["discards", "deck"] }[cue.type];
  if (route && !table.querySelector(".hand")) passCardBack(...route.map(spot));
  if (cue.type === "play") playSound("launch");
  return Promise.allSettled(running.map((animation) => animation.finished));
}

function fateOfVictim({ type, seat, strike }) {
  if (type === "destroy") return `${seat}-hand`;
  return strike === "wreck_ship" ? "discards" : `${1 - seat}-hand`;
}

export function stopMotion() {
  for (const animation of running) animation.finish();
  running = [];
}
