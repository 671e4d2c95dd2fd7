// Takes a waiting tab to its match. Back then leads past the waiting page, which would only come here again.

import { whenRedrawn } from "./morph.js";

whenRedrawn("ticket", () => {
  const link = document.getElementById("to-the-match");
  if (link) location.replace(link.href);
});
