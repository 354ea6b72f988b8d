// A touch screen: fingers as a mouse, buttons as keys, and a field for the phone's keyboard.

/** @typedef {(text: string) => void} Input */
/** @typedef {{label: string, row: number, text: string, release: string}} Key */
/** @typedef {{left?: string, right?: string}} Swipes The input for a step of a sideways drag. */

const LONG_PRESS_MS = 350;
/** A finger that strays this many pixels, in any direction, is neither a tap nor a long press. */
const TAP_RADIUS = 12;
/** A drag of this many pixels is one step of the wheel. */
const WHEEL_STEP = 24;
/** A sideways drag of this many pixels is one press of an arrow. */
const ARROW_STEP = 12;
// The codes of a mouse report.
const LEFT = 0;
const RIGHT = 2;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

/**
 * A tap is a click, a long press a right click, a drag up or down the wheel, and one sideways
 * the arrows.
 * @param {HTMLElement} box
 * @param {import("./screen.js").Screen} screen
 * @param {Input} input
 * @param {() => Swipes} swipes
 */
export function listenToFingers(box, screen, input, swipes) {
  /** @type {Map<number, {x: number, y: number, does: "tap" | "pan" | "wheel", timer: number}>} */
  const fingers = new Map();

  /**
   * @param {number} button
   * @param {{x: number, y: number}} point
   */
  function report(button, { x, y }) {
    const cells = screen.cells();
    const column = Math.max(Math.ceil((x - cells.left) / cells.width), 1);
    const row = Math.max(Math.ceil((y - cells.top) / cells.height), 1);
    const sequence = `\x1b[<${button};${column};${row}`;
    input(button < WHEEL_UP ? `${sequence}M${sequence}m` : `${sequence}M`);
  }

  box.onpointerdown = ({ pointerType, pointerId, x, y }) => {
    if (pointerType !== "touch") return;
    const timer = window.setTimeout(() => {
      fingers.delete(pointerId);
      navigator.vibrate?.(15);
      report(RIGHT, { x, y });
    }, LONG_PRESS_MS);
    fingers.set(pointerId, { x, y, does: "tap", timer });
  };
  box.onpointermove = ({ pointerId, x, y }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const across = x - finger.x;
    const down = y - finger.y;
    if (finger.does === "tap" && Math.hypot(across, down) >= TAP_RADIUS) {
      clearTimeout(finger.timer);
      finger.does = Math.abs(across) > Math.abs(down) ? "pan" : "wheel";
    }
    if (finger.does === "wheel" && Math.abs(down) >= WHEEL_STEP) {
      report(down > 0 ? WHEEL_UP : WHEEL_DOWN, finger);
      finger.y = y;
    }
    if (finger.does === "pan") {
      const steps = Math.trunc(across / ARROW_STEP);
      const step = swipes()[steps > 0 ? "right" : "left"];
      if (step && steps) input(step.repeat(Math.abs(steps)));
      finger.x += steps * ARROW_STEP;
    }
  };
  /** @param {PointerEvent} event */
  function lift({ type, pointerId }) {
    const finger = fingers.get(pointerId);
    fingers.delete(pointerId);
    clearTimeout(finger?.timer);
    if (finger?.does === "tap" && type === "pointerup") report(LEFT, finger);
  }
  box.onpointerup = lift;
  box.onpointercancel = lift;
  // The browser would follow a tap with a click of its own, and a long press with its menu.
  box.addEventListener("touchend", (event) => event.preventDefault());
  box.addEventListener("contextmenu", (event) => event.preventDefault(), { capture: true });
}

/**
 * @param {Element[]} rows
 * @param {Key[]} keys
 * @param {Input} input
 */
export function showButtons(rows, keys, input) {
  rows.forEach((row, number) => {
    const own = keys.filter((key) => key.row === number);
    const wanted = JSON.stringify(own);
    if (row.getAttribute("data-keys") === wanted) return;
    row.setAttribute("data-keys", wanted);
    row.replaceChildren(...own.map((key) => newButton(key, input)));
  });
}

/**
 * A new button takes no tap at first. Each tap meanwhile starts that wait again, so that a finger
 * that is still drumming on "fire" never presses what has taken its place.
 * @param {HTMLElement} footer
 */
export function outwaitHurriedTaps(footer) {
  footer.addEventListener("pointerdown", () => {
    for (const arrival of footer.getAnimations({ subtree: true })) arrival.currentTime = 0;
  });
}

/**
 * @param {Key} key
 * @param {Input} input
 */
function newButton({ label, text, release }, input) {
  const button = document.createElement("button");
  button.textContent = label;
  button.oncontextmenu = (event) => event.preventDefault();
  // No click may follow a finger, since another button may have taken this one's place by then.
  button.addEventListener("touchend", (event) => event.preventDefault());
  button.onmousedown = (event) => event.preventDefault(); // Losing the focus would pause a game.
  button.onpointerdown = ({ pointerId }) => {
    input(text);
    whenLifted(pointerId, () => input(release));
  };
  button.onclick = ({ detail: clicks }) => {
    if (!clicks) input(text + release); // From a keyboard or a screen reader.
  };
  return button;
}

/**
 * This listens on the window, since the button may be gone by the time that the finger lifts.
 * @param {number} pointerId
 * @param {() => void} then
 */
function whenLifted(pointerId, then) {
  const listening = new AbortController();
  /** @param {PointerEvent} event */
  function lift(event) {
    if (event.pointerId !== pointerId) return;
    listening.abort();
    then();
  }
  addEventListener("pointerup", lift, { signal: listening.signal });
  addEventListener("pointercancel", lift, { signal: listening.signal });
}

/**
 * A phone's keyboard names no keys, and rewrites whole words. So what has changed is sent.
 * @param {HTMLInputElement} field
 * @param {Input} input
 */
export function listenToTyping(field, input) {
  /** @type {string[]} */
  let sent = [];

  function clear() {
    field.value = "";
    sent = [];
  }

  field.oninput = () => {
    const typed = [...field.value];
    let same = 0;
    while (same < sent.length && sent[same] === typed[same]) same += 1;
    input("\x7f".repeat(sent.length - same) + typed.slice(same).join(""));
    sent = typed;
  };
  field.onkeydown = ({ key }) => {
    if (key === "Backspace" && !field.value) input("\x7f");
    if (key === "Enter") {
      input("\r");
      clear();
    }
  };
  field.onblur = clear;
}
