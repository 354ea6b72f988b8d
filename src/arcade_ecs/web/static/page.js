// Joins the page to the worker in which the arcade runs. No rule and no screen is written here.

/** A screen that needs this many columns is hard to read on an upright phone. */
const WIDE_COLUMNS = 70;
const FOCUS_LOST = "\x1b[O";

const address = location.href.split("#")[0];
const isTouch = matchMedia("(pointer: coarse)").matches;

// The worker starts first, so that Python loads while the terminal does. The true size follows.
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {MessageEvent[]} */
const earlyMessages = [];
worker.onmessage = (event) => earlyMessages.push(event);
worker.onerror = failToLoad;
send({ type: "start", columns: 80, rows: 24, link: link(), address, touch: isTouch });
const [{ Screen }, { listenToKeys }, touch] = await Promise.all([
  import("./screen.js"),
  import("./keys.js"),
  import("./touch.js"),
]).catch((error) => {
  failToLoad();
  throw error;
});

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

function link() {
  return location.hash.slice(1);
}

/** @param {object} message */
function send(message) {
  worker.postMessage(message);
}

/** @param {string} text */
function input(text) {
  send({ type: "input", text });
}

/**
 * Hide the screen behind a line of text. With no fraction, nothing is on its way.
 * @param {string} text
 * @param {number} [fraction]
 */
function cover(text, fraction) {
  element("cover").hidden = false;
  element("status").textContent = text;
  element("progress").hidden = fraction === undefined;
  element("progress").setAttribute("value", String(fraction ?? 0));
}

function failToLoad() {
  cover("The arcade could not be loaded. Check the network, and reload the page.");
}

/** @param {string} text */
function notice(text) {
  element("notice-text").textContent = text;
  element("notice").hidden = false;
}

function closeNotice() {
  element("notice").hidden = true;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    notice(`The browser refused to copy. Select this, and copy it yourself:\n\n${text}`);
  }
}

/**
 * @param {string} name
 * @param {BufferSource} bytes
 */
function download(name, bytes) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([bytes]));
  anchor.download = name;
  anchor.click();
}

/** @type {AudioContext | undefined} */
let speaker;

/** @param {Uint8Array} wav */
async function play(wav) {
  if (speaker?.state === "running") {
    const buffer = await speaker.decodeAudioData(wav.slice().buffer);
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  }
}

/** A browser allows sound only after a key or a tap, and Firefox asks about storage. */
function wake() {
  if (!speaker) {
    navigator.storage?.persist();
    speaker = new AudioContext();
  }
  speaker.resume();
}

document.body.classList.toggle("touch", isTouch);
const screen = new Screen(element("screen"), { isTouch });
const typing = /** @type {HTMLInputElement} */ (element("typing"));
const file = /** @type {HTMLInputElement} */ (element("file"));
/** @type {import("./touch.js").Key[]} */
let offeredKeys = [];
/** @type {import("./touch.js").Swipes} */
let swipes = {};
let wantsText = false;
Object.assign(window, { arcade: { text: () => screen.text(), size: () => screen.size() } });

/** The field for typing stays only on a screen that takes text. The phone's keyboard goes with it. */
function showFieldIfWanted() {
  typing.hidden = !wantsText;
  if (!wantsText && document.activeElement === typing) screen.terminal.focus();
}

/** @type {Record<string, (message: any) => void>} */
const handlers = {
  progress: ({ text, fraction }) => cover(text, fraction),
  ready() {
    element("cover").hidden = true;
    // Only now, so that the worker's downloads have the network to themselves.
    navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  },
  output: ({ text }) => screen.terminal.write(text),
  buttons(message) {
    offeredKeys = message.buttons;
    touch.showButtons([...document.querySelectorAll(".keys")], offeredKeys, input);
    if (message.typing !== wantsText) {
      wantsText = message.typing;
      showFieldIfWanted();
    }
    element("turn").hidden = message.needs.columns < WIDE_COLUMNS;
    element("tip").textContent = message.tip;
    element("tip").hidden = !message.tip;
    swipes = message.swipes;
    screen.fit(message.needs);
  },
  theme({ light }) {
    document.documentElement.classList.toggle("light", light);
    screen.takePageColours();
  },
  sound: ({ wav }) => play(wav),
  copy: ({ text }) => copy(text),
  notice: ({ text }) => notice(text),
  download: ({ name, bytes }) => download(name, bytes),
  home: () => history.replaceState(null, "", address),
  ended: ({ text }) => cover(text),
};

worker.onmessage = ({ data }) => handlers[data.type](data);
earlyMessages.forEach(worker.onmessage, worker);

send({ type: "resize", ...screen.size() });
// On a phone the focus goes to the field for typing, and that must not pause a game.
screen.terminal.onData((text) => {
  if (!(isTouch && text === FOCUS_LOST)) input(text);
});
screen.terminal.onResize(() => send({ type: "resize", ...screen.size() }));
listenToKeys(screen.terminal, input, (press) => offeredKeys.some(({ text }) => text === press));
touch.listenToFingers(element("screen"), screen, input, () => swipes);
touch.listenToTyping(typing, input);
touch.outwaitHurriedTaps(element("footer"));

addEventListener("keydown", wake, { capture: true });
addEventListener("pointerup", wake, { capture: true });
addEventListener("hashchange", () => send({ type: "link", link: link() }));
if (document.hidden) send({ type: "hidden" });
document.addEventListener("visibilitychange", () => {
  if (document.hidden) send({ type: "hidden" });
});
// A click beside the screen must not take the keys away from it.
addEventListener("click", ({ target }) => {
  const isText = target === typing || target === element("notice-text");
  if (!isText && !isTouch) screen.terminal.focus();
});

element("dismiss").onclick = closeNotice;
element("tools").onclick = () => element("tools").hidePopover();
element("download").onclick = () => send({ type: "export" });
element("load").onclick = () => file.click();
element("keyboard").onclick = () => {
  typing.hidden = false;
  typing.focus();
};
typing.addEventListener("blur", showFieldIfWanted);
// The screen and the buttons never take the focus from a finger, so the field gets no blur.
addEventListener("pointerup", ({ target }) => {
  if (target !== typing) showFieldIfWanted();
});
file.onchange = async () => {
  closeNotice(); // It may be about an earlier file.
  const chosen = file.files?.[0];
  if (chosen) send({ type: "import", bytes: new Uint8Array(await chosen.arrayBuffer()) });
  file.value = "";
};
