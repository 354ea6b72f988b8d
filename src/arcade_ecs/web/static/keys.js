// Sends keys in the kitty keyboard protocol, since xterm.js reports no releases.
// https://sw.kovidgoyal.net/kitty/keyboard-protocol/

/**
 * The number and the last character of each named key's sequence.
 * The other function keys are the browser's, for reloading, full screen and the like.
 * @type {Record<string, [number, string]>}
 */
const NAMED_KEYS = {
  ArrowUp: [1, "A"],
  ArrowDown: [1, "B"],
  ArrowRight: [1, "C"],
  ArrowLeft: [1, "D"],
  End: [1, "F"],
  Home: [1, "H"],
  Insert: [2, "~"],
  Delete: [3, "~"],
  PageUp: [5, "~"],
  PageDown: [6, "~"],
  F1: [11, "~"],
  F2: [12, "~"],
  F3: [13, "~"],
  F4: [14, "~"],
  F8: [19, "~"],
  F9: [20, "~"],
  Tab: [9, "u"],
  Enter: [13, "u"],
  Escape: [27, "u"],
  Backspace: [127, "u"],
};
const PRESS = 1;
const REPEAT = 2;
const RELEASE = 3;

/** @param {KeyboardEvent} event */
function isBrowsers(event) {
  // AltGr, and a Mac's Option, type characters that a key has no other way to give.
  const isOption = event.altKey && !event.ctrlKey && navigator.userAgent.includes("Mac");
  const types = [...event.key].length === 1 && (event.getModifierState("AltGraph") || isOption);
  // Shift+Tab leaves the screen for the page's buttons, and Shift+Insert pastes.
  const isShifted = event.shiftKey && ["Tab", "Insert"].includes(event.key);
  return event.metaKey || isShifted || ((event.ctrlKey || event.altKey) && !types);
}

/**
 * The sequence for a key in any phase, if the arcade may have that key.
 * @param {KeyboardEvent} event
 * @returns {((phase: number) => string) | undefined}
 */
function sequenceOf({ key, code, shiftKey }) {
  const modifiers = shiftKey ? 2 : 1;
  if (key in NAMED_KEYS) {
    const [number, final] = NAMED_KEYS[key];
    return (phase) => `\x1b[${number};${modifiers}:${phase}${final}`;
  }
  if ([...key].length !== 1) return undefined;
  // The US key at this place lets the controls work in any layout.
  const usKey = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase().codePointAt(0) ?? "";
  const codes = `${key.toLowerCase().codePointAt(0)}::${usKey}`;
  return (phase) => `\x1b[${codes};${modifiers}:${phase};${key.codePointAt(0)}u`;
}

/**
 * The sequence for Ctrl with a letter.
 * @param {KeyboardEvent} event
 * @returns {((phase: number) => string) | undefined}
 */
function chordOf({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  if (!ctrlKey || altKey || metaKey || shiftKey || key.length !== 1) return undefined;
  return (phase) => `\x1b[${key.toLowerCase().codePointAt(0)};5:${phase}u`;
}

/**
 * @param {import("./xterm/xterm.js").Terminal} terminal
 * @param {(text: string) => void} input
 * @param {(press: string) => boolean} isOffered Whether the screen's hints name a key. A game in
 *   which the player types has its pause on Ctrl-P, and that must not print the page.
 */
export function listenToKeys(terminal, input, isOffered) {
  /**
   * The release of each key that is down, by its place, since Shift may change its name meanwhile.
   * @type {Map<string, string>}
   */
  const releases = new Map();

  /** @param {string} place */
  function release(place) {
    const sequence = releases.get(place);
    releases.delete(place);
    if (sequence) input(sequence);
  }

  /** @param {KeyboardEvent} event */
  function arcadesSequence(event) {
    const chord = chordOf(event);
    if (chord && isOffered(chord(PRESS))) return chord;
    return isBrowsers(event) ? undefined : sequenceOf(event);
  }

  function releaseAll() {
    [...releases.keys()].forEach(release);
  }

  // Only what an input method or a dead key composes is left to xterm.js.
  terminal.attachCustomKeyEventHandler((event) => {
    if (event.isComposing || event.keyCode === 229) return true;
    if (event.type !== "keydown") return false;
    const sequence = arcadesSequence(event);
    if (sequence) {
      event.preventDefault();
      const isRepeat = event.repeat && releases.get(event.code) === sequence(RELEASE);
      if (!isRepeat) release(event.code);
      releases.set(event.code, sequence(RELEASE));
      input(sequence(event.repeat ? REPEAT : PRESS));
    }
    return false;
  });
  /** @param {KeyboardEvent} event */
  function keyUp({ key, code }) {
    if (key === "Meta") releaseAll(); // A Mac reports no release while Command is down.
    release(code);
  }
  window.addEventListener("keyup", keyUp, { capture: true });
  window.addEventListener("blur", releaseAll);
  terminal.parser.registerCsiHandler({ prefix: "?", final: "u" }, () => {
    input("\x1b[?31u"); // The answer that says that releases will come.
    return true;
  });
}
