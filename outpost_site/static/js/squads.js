// The pieces that stand for soldiers, and their marching between the camp and a region.

import { stillness } from "./stillness.js";

const MARCH_MS = 250;
const STAGGER_MS = 35;

// The camp lists the fewest soldiers that each number of pieces stands for.
function piecesFor(soldiers, form) {
  const thresholds = form.querySelector(".camp").dataset.pieceThresholds.split(" ");
  return thresholds.filter((fewest) => soldiers >= Number(fewest)).length;
}

// Draws the squad for these soldiers, and gives how many pieces it gained.
export function drawSquad(squad, soldiers) {
  const drawing = squad.firstElementChild;
  const [file, before] = drawing.getAttribute("href").split("#squad");
  const pieces = piecesFor(soldiers, squad.closest("form"));
  if (pieces !== Number(before)) drawing.setAttribute("href", `${file}#squad${pieces}`);
  return pieces - before;
}

// Sends pieces from one element to another. They belong to `ground`, which gives them their colour.
export function march(pieces, from, to, ground) {
  if (stillness.matches) return;
  const origin = ground.getBoundingClientRect();
  const [start, end] = [from, to].map((place) => {
    const { left, top, height } = place.getBoundingClientRect();
    return `translate(${left - origin.left - 34}px, ${top + height / 2 - origin.top - 17}px)`;
  });
  for (let piece = 0; piece < pieces; piece++) {
    const marcher = ground.querySelector(".squad").cloneNode(true);
    const drawing = marcher.firstElementChild;
    marcher.setAttribute("class", "marcher");
    drawing.setAttribute("href", drawing.getAttribute("href").replace(/#.*/, "#marcher"));
    ground.append(marcher);
    const timing = { duration: MARCH_MS, delay: piece * STAGGER_MS, easing: "ease-in-out", fill: "both" };
    marcher.animate({ transform: [start, end] }, timing).onfinish = () => marcher.remove();
  }
}
