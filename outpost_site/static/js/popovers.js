// Menus and sheets are popovers, which Safari has only from version 17. Elsewhere the polyfill does nothing.

import "../vendor/popover-polyfill-0.7.3.min.js";

// The polyfill marks an open popover with a class, which a live update of the page would take away.
const OPEN = ":popover-open";
const open = new Set();

if (!CSS.supports(`selector(${OPEN})`)) {
  document.addEventListener("beforetoggle", ({ target, newState }) => {
    if (newState === "open") open.add(target);
    else open.delete(target);
  }, true);
  document.addEventListener("redrawn", () => {
    for (const popover of open) {
      if (popover.isConnected) popover.classList.add(OPEN);
      else open.delete(popover);
    }
  });
}
