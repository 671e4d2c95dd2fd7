// A second tap must not press whatever has taken the place of the control that the first one pressed.

const DOUBLE_TAP_MS = 800;
// On a slow connection the page changes late, and a tap that comes just after that is no wiser.
const REACTION_MS = 400;
const SLOW_ANSWER_MS = 3000;
const FINGER_PX = 12;
const CONTROLS = "button, a[href], summary, label";

let last = null;

function shield() {
  const elapsed = performance.now() - last?.at;
  if (!(elapsed < SLOW_ANSWER_MS)) return;
  for (const [right, down] of [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]) {
    const control = document.elementFromPoint(last.x + right * FINGER_PX, last.y + down * FINGER_PX)?.closest(CONTROLS);
    if (!control || last.controls.get(control) === identityOf(control)) continue;
    // It is shielded once, or a later redrawing would swallow a tap that was meant for it.
    last.controls.set(control, identityOf(control));
    // An animation ends by itself, and outlasts any redrawing of the element's attributes.
    control.animate({ pointerEvents: ["none", "none"] }, Math.max(DOUBLE_TAP_MS - elapsed, REACTION_MS));
  }
}

// Redrawing may reuse an element for another control.
const identityOf = (control) => [control.id, control.form?.getAttribute("id"), control.closest("[id]")?.id].join();

document.addEventListener("click", (event) => {
  const pressed = event.target.closest(CONTROLS);
  // A press by keyboard has no place on the screen.
  if (!pressed || !event.detail) return;
  const isSubmit = pressed.form && pressed.type === "submit";
  if (event.detail > 1 && isSubmit && !("repeats" in pressed.dataset)) event.preventDefault();
  const near = [...document.querySelectorAll(CONTROLS)].filter((control) => isUnderFinger(control, event));
  const controls = new Map(near.map((control) => [control, identityOf(control)]));
  last = { x: event.clientX, y: event.clientY, at: performance.now(), controls };
}, true);

function isUnderFinger(control, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return x > left - FINGER_PX && x < right + FINGER_PX && y > top - FINGER_PX && y < bottom + FINGER_PX;
}

addEventListener("click", shield);
for (const type of ["redrawn", "toggle", "scroll"]) addEventListener(type, shield, true);
