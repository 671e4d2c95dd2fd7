// The switch of language leads back to where the reader is, and this browser's other tabs follow it.

import { LANGUAGE } from "./words.js";

const form = document.getElementById("languages");
const openedAt = location.href;
let hasUnsentText = false;

// A match keeps what is typed in it. Any other form would lose it in a reload.
document.addEventListener("input", ({ target }) => (hasUnsentText ||= !target.closest("[data-live]")));

// A replay or a series changes the address as it goes.
form?.addEventListener("submit", () => {
  if (location.href !== openedAt || location.hash) form.elements.next.value = location.pathname + location.search + location.hash;
});

if (form) {
  const tabs = new BroadcastChannel("language");
  tabs.onmessage = ({ data }) => data !== LANGUAGE && !hasUnsentText && location.reload();
  // A tab that has only followed says nothing, so two tabs can never keep reloading each other.
  if (performance.getEntriesByType("navigation")[0]?.type !== "reload") tabs.postMessage(LANGUAGE);
}
