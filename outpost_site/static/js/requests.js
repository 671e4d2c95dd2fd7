// Asking the server for something without leaving the page.

import { showTrouble } from "./trouble.js";
import { LANGUAGE } from "./words.js";

const TIMEOUT_MS = 15_000;
// A request that outlives its tab may carry at most 64 kB.
const LASTING_BYTES = 60_000;

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

// The fields of a form, with those of the button that was pressed.
export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// Gives { status, ok, text, headers, redirect }, or null if it is not known whether the server acted.
export async function ask(url, fields, headers = {}) {
  const options = { headers: { "HX-Request": "true", "Outpost-Language": LANGUAGE, ...headers }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  if (fields) {
    const body = new URLSearchParams(fields);
    body.set("csrfmiddlewaretoken", cookie("csrftoken"));
    Object.assign(options, { method: "POST", body, keepalive: body.toString().length < LASTING_BYTES });
  }
  try {
    const response = await fetch(url, options);
    const { status, headers } = response;
    // A proxy may answer 503 too, but only the site says when to try again.
    showTrouble("server", status === 503 && headers.has("Retry-After") ? "databaseDown" : null);
    const redirect = headers.get("HX-Redirect");
    return status >= 500 ? null : { status, headers, redirect, ok: response.ok && !redirect, text: await response.text() };
  } catch {
    return null;
  }
}

// Asks for no drawing of the page: the answer is empty or JSON.
export const askQuietly = (url, fields) => ask(url, fields, { Accept: "application/json" });

// The reason in a refusal that came as JSON. Any other refusal means that this page has expired.
export function reasonOf(answer) {
  return answer.headers.get("Content-Type") === "application/json" ? JSON.parse(answer.text).detail : null;
}

export function leaveExpiredPage(answer) {
  if (answer.redirect) location.assign(answer.redirect);
  else location.reload();
}
