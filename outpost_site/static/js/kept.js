// What the player has typed and the server does not have yet. It belongs to one account, and signing out erases it.

import { cookie } from "./requests.js";

const PREFIX = "typed:";
const { account } = document.documentElement.dataset;
const ownPrefix = `${PREFIX}${account}:`;
const storedKeys = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

export const recall = (name) => JSON.parse(localStorage.getItem(ownPrefix + name));
export const keptNames = (prefix) => storedKeys(ownPrefix + prefix).map((key) => key.slice(ownPrefix.length));
export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// Null forgets it.
export function keep(name, value) {
  if (value === null) localStorage.removeItem(ownPrefix + name);
  else localStorage.setItem(ownPrefix + name, JSON.stringify(value));
}

// A session that merely ended leaves the text for its owner's return, unless someone else signs in first.
const hasSignedOut = cookie("signed_out");
for (const key of storedKeys(PREFIX)) {
  if (hasSignedOut || (account && !key.startsWith(ownPrefix))) localStorage.removeItem(key);
}
if (hasSignedOut) document.cookie = "signed_out=; path=/; max-age=0";
