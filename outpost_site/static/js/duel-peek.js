// Shows a card large, or explains a figure, beside whatever the mouse or the keyboard rests on.
// A tap opens the same words in a sheet, which is what screen readers get.

const REST_MS = 280;
const GAP_PX = 10;
const SOURCES = ".duel :is(.piece, .base, .stock)[popovertarget]";

const peek = Object.assign(document.createElement("div"), { id: "peek", hidden: true, inert: true });
document.body.append(peek);
let source = null;
let timer;

function show() {
  const sheet = document.getElementById(source.getAttribute("popovertarget"));
  if (!sheet) return;
  peek.className = sheet.className.replace("sheet", "peek");
  peek.replaceChildren(...[...sheet.querySelectorAll(":scope > :is(.card, .explained, p)")].map((part) => part.cloneNode(true)));
  peek.hidden = false;
  const [near, size] = [source.getBoundingClientRect(), peek.getBoundingClientRect()];
  const places = [near.right + GAP_PX, near.left - GAP_PX - size.width];
  const left = places.find((edge) => edge >= 0 && edge + size.width <= innerWidth);
  const top = Math.min(near.top + (near.height - size.height) / 2, innerHeight - size.height - GAP_PX);
  // On a narrow screen it would cover the very thing that has the focus.
  peek.hidden = left === undefined;
  Object.assign(peek.style, { left: `${left}px`, top: `${Math.max(GAP_PX, top)}px` });
}

function hide() {
  clearTimeout(timer);
  peek.hidden = true;
}

function restOn(element) {
  const next = element.closest(SOURCES);
  if (next === source) return;
  hide();
  source = next;
  if (source) timer = setTimeout(show, REST_MS);
}

document.addEventListener("pointermove", ({ target, pointerType }) => pointerType === "mouse" && restOn(target));
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && restOn(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
document.addEventListener("redrawn", ({ target }) => target.contains(document.getElementById("duel")) && hide());
document.documentElement.addEventListener("pointerleave", hide);
for (const type of ["click", "wheel"]) document.addEventListener(type, hide, { passive: true });
