// The buttons of _share.html.

const COPIED_MS = 2500;
// Desktop browsers have a share sheet too, but people at a keyboard expect to paste.
const hasSheet = Boolean(navigator.share) && matchMedia("(pointer: coarse)").matches;
document.documentElement.classList.toggle("has-share-sheet", hasSheet);

// Gives whether the field's text is now on the clipboard. A message goes before it, where the browser allows.
export async function copy(field, message) {
  try {
    await navigator.clipboard.writeText(message ? `${message}\n${field.value}` : field.value);
    return true;
  } catch {
    // It can be refused, and is missing on plain HTTP, which is how friends on one network reach the site.
    field.select();
    return document.execCommand("copy");
  }
}

// Gives whether the sheet dealt with the link. Closing it without choosing anything counts.
function offerSheet(title, url, text) {
  const isHarmless = ({ name }) => ["AbortError", "InvalidStateError"].includes(name);
  return navigator.share({ title, url, ...(text && { text }) }).then(() => true, isHarmless);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const [share, field] = [button.parentElement, button.previousElementSibling];
  const { share: title, message } = button.dataset;
  if (hasSheet && (await offerSheet(title, field.value, message))) return;
  // The field can be selected only while it is shown. If copying fails it stays, to be copied by hand.
  share.classList.add("by-hand");
  if (!(await copy(field, message))) return;
  share.classList.replace("by-hand", "done");
  button.focus({ preventScroll: true });
  document.getElementById("announcer").textContent = document.body.dataset.copied;
  setTimeout(() => share.classList.remove("done"), COPIED_MS);
});
