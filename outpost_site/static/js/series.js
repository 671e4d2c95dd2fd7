// Takes a tab on to the next game of a live series as that game starts.

const nextGame = () => document.querySelector("[data-follow]")?.dataset.follow;

// A page that is opened after the next game has started was opened to be looked at, as it is by Back.
let isStaying = Boolean(nextGame());

document.addEventListener("redrawn", () => {
  if (isStaying || !nextGame()) return;
  isStaying = true;
  location.assign(nextGame());
});
