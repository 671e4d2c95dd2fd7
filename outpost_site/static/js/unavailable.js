// While the database is down, a page that is already open stays as it is and says why nothing happens.

const trouble = document.getElementById("trouble");
let shown = null;

document.addEventListener("unavailable", ({ detail }) => {
  // A match's page first reports the failed request in general words, which this then replaces.
  setTimeout(() => (trouble.textContent = shown = detail.reason));
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && trouble.textContent === shown) trouble.textContent = "";
});
