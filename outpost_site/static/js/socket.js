// A socket that finds out when it is dead, and reconnects by itself.

import { setServerTime } from "./countdown.js";

const PING_MS = 10_000;
const SIGNED_OUT = 4401;
const NEW_COOKIE_MS = 1500;

let isLeaving = false;
addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));

// The session has ended, or a new password has replaced it. A tab that has sent a form is waiting for the
// new cookie, which a reload would throw away, and the other tabs give that cookie time to arrive.
function reloadSignedOut() {
  setTimeout(() => isLeaving || location.reload(), NEW_COOKIE_MS);
}

export function keepConnected(path, { onMessage, onOpen = () => {}, onLost = () => {} }) {
  let socket, timer;
  let failures = 0;
  let answered = true;

  function connect() {
    clearTimeout(timer);
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
    answered = true;
    socket.onopen = () => {
      onOpen(failures > 0);
      failures = 0;
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      answered = true;
      if (message.type === "pong") setServerTime(message.now);
      else onMessage(message);
    };
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? reloadSignedOut() : drop());
  }

  function drop() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    socket = null;
    failures += 1;
    onLost(failures);
    timer = setTimeout(connect, Math.min(5000, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
  }

  // A sleeping phone or a pulled cable closes nothing, so silence has to be noticed.
  function ping() {
    if (!socket) return;
    if (!answered) return drop();
    answered = false;
    if (socket.readyState === WebSocket.OPEN) socket.send('{"type":"ping"}');
  }

  setInterval(ping, PING_MS);
  addEventListener("offline", () => socket && drop());
  addEventListener("online", () => socket || connect());
  connect();
}
