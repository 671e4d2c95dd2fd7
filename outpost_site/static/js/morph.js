// Changes an element into the server's new drawing of it, and leaves alone what the player has typed or opened.

const callbacks = {
  beforeNodeMorphed(old, next) {
    if (!old.dataset || !next.dataset) return true;
    // A stub stands for a part that has not changed.
    if ("same" in next.dataset) return false;
    // An element with data-keep belongs to the player for as long as that attribute's value stays the same.
    const isKept = old.dataset.keep && old.dataset.keep === next.dataset.keep;
    return !isKept || ("replace" in next.dataset && !old.querySelector("dialog[open]"));
  },
  // These attributes are the browser's to set.
  beforeAttributeUpdated: (name, node) => !((name === "data-playing" && node.matches(".stage")) || (name === "open" && node.localName === "details")),
};

// The HTML is one element, and replaces the element that has its id. Returns whether there was one.
export function morph(html) {
  const next = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  const old = next?.id && document.getElementById(next.id);
  if (!old) return false;
  const focused = document.activeElement;
  Idiomorph.morph(old, next, { callbacks });
  const region = document.getElementById(next.id);
  // If the focused control is gone, the keyboard carries on from here rather than from the top of the page.
  if (!focused.isConnected && document.activeElement === document.body) focusRegion(region);
  region.dispatchEvent(new Event("redrawn", { bubbles: true }));
  return true;
}

export function whenRedrawn(id, listener) {
  document.addEventListener("redrawn", ({ target }) => target.id === id && listener());
}

export function focusRegion(region) {
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}
