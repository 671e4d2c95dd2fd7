// The one line at the top of the page that says what is wrong. Its sentences are the element's data attributes.

const line = document.getElementById("trouble");
const troubles = new Map();

// Each source has at most one trouble, which null ends. The newest is shown.
export function showTrouble(source, sentence) {
  troubles.delete(source);
  if (sentence) troubles.set(source, line.dataset[sentence]);
  line.textContent = [...troubles.values()].at(-1) ?? "";
}
