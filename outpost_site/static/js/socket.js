// A socket that finds out when it is dead, and reconnects by itself.

import { setServerTime } from "./countdown.js";

// A socket that has died in silence is noticed after at most two of these.
const PING_MS = 4000;
const LONGEST_RETRY_MS = 4000;
const SIGNED_OUT = 4401;
const NEW_COOKIE_MS = 1500;

let isLeaving = false;
addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));

// The session has ended, or a new password has replaced it. A tab that has sent a form is waiting for the
// new cookie, which a reload would throw away, and the other tabs give that cookie time to arrive.
export function reloadExpiredPage() {
  setTimeout(() => isLeaving || location.reload(), NEW_COOKIE_MS);
}

export function keepConnected(path, { onMessage, onOpen }) {
  let socket, timer;
  let failures = 0;
  let isAnswered = true;

  function connect() {
    clearTimeout(timer);
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
    isAnswered = true;
    socket.onopen = () => {
      [failures, isAnswered] = [0, true];
      onOpen();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      isAnswered = true;
      if (message.type === "pong") setServerTime(message.now);
      else onMessage(message);
    };
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? reloadExpiredPage() : drop());
  }

  function drop() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    socket = null;
    failures += 1;
    timer = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
  }

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const send = (message) => isOpen() && socket.send(JSON.stringify(message));

  // A sleeping phone or a pulled cable closes nothing, so silence has to be noticed.
  function ping() {
    if (!socket) return;
    if (!isAnswered) return drop();
    isAnswered = false;
    send({ type: "ping" });
  }

  setInterval(ping, PING_MS);
  addEventListener("offline", () => socket && drop());
  addEventListener("online", () => socket || connect());
  connect();
  return { send, isOpen, hasFailed: () => failures > 0 };
}
