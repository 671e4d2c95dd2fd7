// The requests of a match's page take turns, so that their answers arrive in order.
//
// htmx's own queue stalls when an answer removes a waiting form, and would fire it much later.

const waiting = [];
const listeners = [];
let current = null;

export const isIdle = () => !current;
export const whenAnswered = (listener) => listeners.push(listener);

function next() {
  while (!current && waiting.length) {
    const request = waiting.shift();
    current = request;
    if (request.form.isConnected) request.send(true);
    if (!request.isSent) current = null;
  }
  document.getElementById("main").ariaBusy = Boolean(current?.isClick);
}

document.addEventListener("htmx:confirm", (event) => {
  const { target, elt, issueRequest, triggeringEvent } = event.detail;
  if (target?.id !== "match") return;
  event.preventDefault();
  const isClick = triggeringEvent?.type === "submit";
  // A click made before the last one was answered was aimed at a board that is about to change.
  if (isClick && [current, ...waiting].some((request) => request?.isClick)) return;
  if (!isClick && waiting.some((request) => request.form === elt)) return;
  waiting.push({ form: elt, send: issueRequest, isClick });
  next();
});

document.addEventListener("htmx:beforeSend", ({ detail: { target, xhr, requestConfig } }) => {
  if (target?.id !== "match") return;
  const { form } = current;
  current.isSent = true;
  xhr.addEventListener("loadend", () => {
    current = null;
    listeners.forEach((listener) => listener({ status: xhr.status, isPost: requestConfig.verb === "post", form }));
    next();
  });
});
