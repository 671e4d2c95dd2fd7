// What every page does: guess the time zone, salt the deal, and keep its lists and counters live.

import { syncPush } from "./push.js";
import { keepConnected } from "./socket.js";
import "./title.js";

const HINT_GAP_MS = 300;
const POLL_MS = 30_000;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

// If this fails, for want of a network for one, the next page tries again.
syncPush("signedIn" in document.documentElement.dataset).catch(console.warn);

// The server re-renders whole regions. What the player has typed or opened in them must survive that.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, next) {
    const isSame = old.dataset?.keep && old.dataset.keep === next.dataset?.keep;
    return !isSame || ("replace" in next.dataset && !old.querySelector(":modal"));
  },
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.localName === "details"),
});

// The second half of a double click would send a form twice, or land on whatever has taken its place.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.form && button.type === "submit" && !("repeats" in button.dataset)) event.preventDefault();
});

// While capturing, so that the salt is in place before htmx reads the form.
document.addEventListener("submit", ({ target }) => {
  if (target.elements.salt) target.elements.salt.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
}, true);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // It can be refused, and is missing on plain HTTP, which is how friends on one network reach the site.
    if (!document.execCommand("copy")) return;
  }
  button.lastChild.textContent = " Copied";
});

const topics = ["mine", "rooms", "chat"].filter((topic) => document.querySelector(`[hx-trigger*="live:${topic}"]`));
const pending = new Set();

function refresh(topic) {
  if (pending.has(topic)) return;
  pending.add(topic);
  setTimeout(() => {
    pending.delete(topic);
    htmx.trigger(document.body, `live:${topic}`);
  }, HINT_GAP_MS);
}

if (topics.includes("rooms") || "signedIn" in document.documentElement.dataset) {
  const refreshAll = () => topics.forEach(refresh);
  keepConnected(`/ws/site/${topics.includes("rooms") ? "?rooms=1" : ""}`, {
    onMessage: ({ topic }) => refresh(topic),
    onOpen: refreshAll,
  });
  setInterval(refreshAll, POLL_MS); // Hints can be lost.
}
