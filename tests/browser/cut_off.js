// The texts of a page that run out of the window, out of their control, or under the edge of a box that clips them.
() => {
  const CONTROLS = "button, .button, .pill, summary, nav a";
  // These are shortened or hidden on purpose. `.clip` is for names, and for words that are also given in full elsewhere.
  const LEFT_OUT = ".clip, .brand, .skip, .due span, svg, option, script, noscript";
  const found = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);

  function isCutOff(text) {
    const range = document.createRange();
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    const boxes = [];
    for (let box = text.parentElement; box !== document.body; box = box.parentElement) boxes.push(box);
    const isForScreenReaders = boxes.some((box) => box.offsetWidth === 1);
    if (!width || isForScreenReaders) return false;
    for (const box of boxes) {
      const [{ overflowX }, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
      if (overflowX === "auto") return false;
      if ((overflowX !== "visible" || box.matches(CONTROLS)) && (left < edges.left - 1 || right > edges.right + 1)) return true;
    }
    return left < -1 || right > innerWidth + 1;
  }

  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    const isShown = text.parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (isShown && /\p{L}{2}/u.test(text.data) && !text.parentElement.closest(LEFT_OUT) && isCutOff(text)) found.push(text.data.trim());
  }
  return found;
}
