// In a long list, the control for Block and Report is a link to a page. This shows that page as a sheet instead.

async function showAsSheet(link) {
  const answer = await fetch(link.href);
  const sheet = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("person");
  document.getElementById("person")?.remove();
  sheet.className = "sheet person-sheet";
  sheet.setAttribute("popover", "");
  sheet.setAttribute("role", "dialog");
  const close = sheet.querySelector("[data-close]");
  close.addEventListener("click", (event) => {
    event.preventDefault();
    sheet.hidePopover();
  });
  document.body.append(sheet);
  sheet.showPopover();
  close.focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.person-button");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // If the answer has no sheet, the page itself says why: the session has ended, or the player has gone.
  showAsSheet(link).catch(() => location.assign(link.href));
});
