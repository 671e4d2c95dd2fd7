// Keeps the page's live regions up to date: over one socket, or by asking where sockets are blocked.
//
// The page reports what it shows, and the server answers whenever any of that is out of date.

import { morph } from "./morph.js";
import { ask } from "./requests.js";
import { keepConnected, reloadExpiredPage } from "./socket.js";
import { showTrouble } from "./trouble.js";
import { LANGUAGE } from "./words.js";

const POLL_MS = 3000;
const RECHECK_MS = 1000;

const held = new Set();
let serial = 0;
let socket = null;

const regions = () => [...document.querySelectorAll("[data-live]")];
const tickets = () => regions().map((region) => region.dataset.live).join();

export function partsOf(region) {
  const own = [...region.querySelectorAll("[data-part]")].filter((part) => part.closest("[data-live]") === region);
  return own.map((part) => part.dataset.part);
}

function describePage() {
  const watched = regions().filter((region) => !held.has(region.id));
  return {
    serial: ++serial,
    account: document.documentElement.dataset.account ?? null,
    path: location.pathname,
    hidden: document.hidden,
    regions: watched.map((region) => ({ ticket: region.dataset.live, stamp: region.dataset.stamp, parts: partsOf(region) })),
  };
}

// Gives whether the answer fitted the page. One to an earlier report does not, and another is on its way.
function receive(message) {
  if (message.serial !== serial) return false;
  const before = tickets();
  message.regions.forEach(morph);
  if (tickets() !== before) report();
  return true;
}

function tellSocket() {
  if (socket?.isOpen()) socket.send({ type: "report", ...describePage() });
}

// Catches up without the socket. Gives whether the page is now up to date.
export async function poll() {
  const answer = await ask("/live/", { report: JSON.stringify(describePage()) });
  if (!socket?.isOpen()) showTrouble("connection", answer ? null : "connectionLost");
  if (answer && !answer.ok) reloadExpiredPage();
  const isUpToDate = Boolean(answer?.ok) && receive(JSON.parse(answer.text));
  tellSocket();
  return isUpToDate;
}

// Call this when the page has changed what it shows, or knows that the server has something new.
export function report() {
  if (socket?.hasFailed()) poll();
  else tellSocket();
}

// While the page's own request is changing a region, the request's answer draws it and the socket does not.
export async function holding(id, work) {
  held.add(id);
  tellSocket();
  try {
    return await work();
  } finally {
    held.delete(id);
    report();
  }
}

if (regions().length) {
  socket = keepConnected(`/ws/site/?language=${LANGUAGE}`, {
    // A proxy may keep cookies from a socket, so only a request can confirm that the page has expired.
    onMessage: (message) => (message.code === "page_expired" ? setTimeout(poll, RECHECK_MS) : receive(message)),
    onOpen() {
      showTrouble("connection", null);
      tellSocket();
    },
  });
  setInterval(() => socket.hasFailed() && poll(), POLL_MS);
  addEventListener("offline", () => showTrouble("connection", "connectionLost"));
  document.addEventListener("visibilitychange", () => {
    // Drawing a match for a tab that is in sight is what marks its news as read.
    if (!document.hidden) document.getElementById("match")?.setAttribute("data-stamp", "");
    report();
  });
}
