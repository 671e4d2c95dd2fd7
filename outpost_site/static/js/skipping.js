// Which input skips what a board is playing out. Both games go by this.

// The chat, the mute and a replay's Play button are used while watching, so they leave the board playing.
export function isMeantToSkip({ type, target }) {
  if (type === "keydown") return !target.matches("input:not([type=range], [type=checkbox], [type=radio]), textarea");
  return !target.closest?.("aside, [data-mute], [data-leaves-reveal-playing]");
}
