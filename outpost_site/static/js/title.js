// The tab's title, with the number of unread notices in front.

let title = document.title;

export function setTitle(text = title) {
  title = text;
  const unread = Number(document.querySelector("[data-unread]")?.dataset.unread);
  document.title = unread ? `(${unread}) ${title}` : title;
}

document.addEventListener("redrawn", () => setTitle());
setTitle();
