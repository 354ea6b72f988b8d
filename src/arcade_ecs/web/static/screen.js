// The terminal, and the size of its letters.
import { WebglAddon } from "./xterm/addon-webgl.js";
import { Terminal } from "./xterm/xterm.js";

/** @typedef {{columns: number, rows: number}} Size */

const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const SMALLEST_FONT = 5;
/** With a keyboard, a larger window gets more cells. On a touch screen it gets larger ones. */
const LARGEST_FONT = { keyboard: 18, touch: 30 };
/** The fewest cells. Upright, a 9×9 board then just has room for its large tiles. */
const LEAST_SIZE = {
  keyboard: { columns: 100, rows: 32 },
  upright: { columns: 38, rows: 16 },
  turned: { columns: 80, rows: 24 },
};

/** The same rule as in style.css. A raised keyboard does not turn an upright phone. */
function orientation() {
  return matchMedia("(orientation: landscape) and (min-width: 560px)").matches ? "turned" : "upright";
}

export class Screen {
  /**
   * @param {HTMLElement} box
   * @param {{isTouch: boolean}} device
   */
  constructor(box, { isTouch }) {
    this.box = box;
    this.isTouch = isTouch;
    /** @type {Size} */
    this.needs = { columns: 1, rows: 1 };
    this.fitted = "";
    this.terminal = new Terminal({ fontFamily: FONTS, scrollback: 0 });
    this.takePageColours();
    this.terminal.open(box);
    // A phone's keyboard types into a field of its own, and must not rise at each tap.
    if (isTouch) this.terminal.textarea?.setAttribute("inputmode", "none");
    this.drawWithWebGL();
    this.fit();
    new ResizeObserver(() => this.fit()).observe(box);
    this.terminal.focus();
  }

  /** Text and cells with no colour of their own have those of style.css. */
  takePageColours() {
    const { backgroundColor, color } = getComputedStyle(document.body);
    this.terminal.options.theme = { background: backgroundColor, foreground: color, cursor: color };
  }

  /** Without WebGL, xterm.js draws with HTML, which leaves seams between blocks. */
  drawWithWebGL() {
    // An emulated device gives false pixel counts here, and the picture would be cropped. They
    // only matter on a screen with few pixels and a fractional scale. Safari has none either.
    if (this.isTouch || Number.isInteger(devicePixelRatio)) {
      Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
    }
    try {
      const addon = new WebglAddon();
      addon.onContextLoss(() => addon.dispose());
      this.terminal.loadAddon(addon);
    } catch (error) {
      console.warn(error);
    }
  }

  /** Where the cells are on the page, and how large each is. */
  cells() {
    const grid = /** @type {Element} */ (this.box.querySelector(".xterm-screen"));
    const { left, top, width, height } = grid.getBoundingClientRect();
    return { left, top, width: width / this.terminal.cols, height: height / this.terminal.rows };
  }

  /**
   * Fill the box, with the largest letters at which the arcade's top screen has room.
   * @param {Size} needs
   */
  fit(needs = this.needs) {
    this.needs = needs;
    const { clientWidth, clientHeight } = this.box;
    const least = LEAST_SIZE[this.isTouch ? orientation() : "keyboard"];
    const columns = Math.max(needs.columns, least.columns);
    const rows = Math.max(needs.rows, least.rows);
    const inputs = [columns, rows, clientWidth, clientHeight, devicePixelRatio].join();
    if (inputs === this.fitted) return;
    this.fitted = inputs;

    const { options } = this.terminal;
    const earlierFont = options.fontSize;
    const spareScale = () => {
      const cell = this.cells();
      return Math.min(clientWidth / columns / cell.width, clientHeight / rows / cell.height);
    };
    // Cells are whole pixels, so the estimate may be a little too large.
    const estimate = Math.ceil(Number(options.fontSize) * spareScale() * 2) / 2;
    const largest = LARGEST_FONT[this.isTouch ? "touch" : "keyboard"];
    options.fontSize = Math.max(SMALLEST_FONT, Math.min(estimate, largest));
    while (spareScale() < 1 && options.fontSize > SMALLEST_FONT) options.fontSize -= 0.5;
    const cell = this.cells();
    const across = Math.floor(clientWidth / cell.width);
    const down = Math.floor(clientHeight / cell.height);
    const isResized = across !== this.terminal.cols || down !== this.terminal.rows;
    // Until the arcade has drawn again, the old picture would lead a finger to the wrong place.
    if (isResized && options.fontSize !== earlierFont) this.terminal.write("\x1b[2J");
    this.terminal.resize(across, down);
  }

  size() {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  /** The screen's characters, line by line. */
  text() {
    const { buffer, rows } = this.terminal;
    const lines = Array.from({ length: rows }, (_, row) => buffer.active.getLine(row));
    return lines.map((line) => line?.translateToString(true)).join("\n");
  }
}
