// The site's sounds, which are synthesised here, and the mute that every tab of this browser obeys.

const MUTED = "muted";
// Of the tabs that show one page, only the one that was used last makes a sound. This key holds its name.
const SPEAKER = `speaker:${location.pathname}`;
const THIS_TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
const VOLUME = 0.16;
// A sound that the browser holds back for longer than this is dropped, since its moment has passed.
const LATEST_MS = 1000;

// The pitches of the notes, in hertz.
const [C4, E4, G4, A4, C5, E5, G5, A5, C6] = [261.6, 329.6, 392, 440, 523.3, 659.3, 784, 880, 1046.5];

// A tone starts `at` seconds into its sound, glides from `pitch` to `to`, and dies away over `length` seconds.
const bell = (pitch, at, length) => [
  { pitch, at, length },
  { pitch: pitch * 3, at, length: length / 4, level: 0.12 },
];
const knock = (pitch, at, length) => ({ pitch, to: pitch / 2, at, length, wave: "triangle" });

const SOUNDS = {
  turn: [...bell(E5, 0, 0.35), ...bell(A5, 0.11, 0.6)],
  lock: [knock(900, 0, 0.04), knock(330, 0.06, 0.14)],
  battle: [knock(170, 0, 0.22), knock(130, 0.1, 0.3), { pitch: 1870, at: 0.1, length: 0.16, level: 0.1 }, { pitch: 2630, at: 0.1, length: 0.1, level: 0.07 }],
  launch: [{ pitch: 180, to: 720, at: 0, length: 0.35, wave: "triangle", level: 0.7 }, { pitch: 270, to: 1080, at: 0.04, length: 0.3, level: 0.3 }],
  low: [0, 0.2, 0.4].map((at) => ({ pitch: A5, at, length: 0.1, wave: "triangle", level: 0.8 })),
  won: [...bell(C5, 0, 0.3), ...bell(E5, 0.11, 0.3), ...bell(G5, 0.22, 0.8), ...bell(C6, 0.36, 1)],
  lost: [...bell(A4, 0, 0.4), ...bell(G4, 0.2, 0.4), ...bell(E4, 0.4, 0.9), ...bell(C4, 0.4, 0.9)],
};
// These sounds accompany something that moves on the screen, so a tab that is out of sight leaves them out.
const EFFECTS = ["battle", "launch"];

let audio = null;

const isMuted = () => localStorage.getItem(MUTED) !== null;
const isSpeaker = () => (localStorage.getItem(SPEAKER) ?? THIS_TAB) === THIS_TAB;

// The promise settles once the browser allows sound, which may be only after the player's first tap or key.
function wakeAudio() {
  audio ??= new AudioContext();
  return audio.resume();
}

function playTone({ pitch, to = pitch, at, length, wave = "sine", level = 1 }) {
  const start = audio.currentTime + at;
  const oscillator = new OscillatorNode(audio, { type: wave });
  oscillator.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, start + length);
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME * level, start + 0.006);
  loudness.gain.exponentialRampToValueAtTime(0.0001, start + length);
  oscillator.connect(loudness).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

// Plays one of SOUNDS if this tab may, and then tells the page with a "sounded" event. It never throws for want of a speaker.
export async function playSound(name) {
  if (isMuted() || (document.hidden && EFFECTS.includes(name))) return;
  const askedAt = performance.now();
  const isAwake = await wakeAudio().then(() => true, () => false);
  if (!isAwake || !isSpeaker() || performance.now() - askedAt > LATEST_MS) return;
  localStorage.setItem(SPEAKER, THIS_TAB);
  SOUNDS[name].forEach(playTone);
  document.dispatchEvent(new CustomEvent("sounded", { detail: name }));
}

// Safari lets a page sound later only if its audio was woken during a tap or a key press.
function becomeSpeaker() {
  localStorage.setItem(SPEAKER, THIS_TAB);
  if (!isMuted()) wakeAudio().catch(console.warn);
}

function showMute() {
  for (const button of document.querySelectorAll("[data-mute]")) button.setAttribute("aria-pressed", isMuted());
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-mute]")) return;
  if (isMuted()) localStorage.removeItem(MUTED);
  else localStorage.setItem(MUTED, "yes");
  showMute();
  becomeSpeaker();
  playSound("lock"); // Whoever turns the sound on hears how loud it is.
});
document.addEventListener("pointerup", becomeSpeaker, true);
document.addEventListener("keydown", becomeSpeaker, true);
addEventListener("pagehide", () => isSpeaker() && localStorage.removeItem(SPEAKER));
addEventListener("storage", showMute);
document.addEventListener("redrawn", showMute);
showMute();
