/** One board on the screen: an ARIA grid that draws cells, slides tiles and reports what the user does. */

import { element, fill } from "../common/dom.js";
import { BLANK, OFFSETS, WALL, WILDCARD, directionOf, locate, neighbour, steps, toRows } from "./rules.js";

/** @import { Direction, Move } from "./rules.js" */

/**
 * @typedef {object} Look
 * @property {string} content
 * @property {number} [shade] From 0 to 1, for a tile that the goal names.
 * @property {boolean} [home] Whether the goal wants this tile here.
 * @property {boolean} [movable]
 * @property {boolean} [selected]
 * @property {Direction} [hint]
 */

/**
 * @typedef {object} Handlers
 * @property {(cell: number) => void} activate A click, a tap, Enter or Space.
 * @property {(cell: number, direction: Direction) => void} [swipe]
 * @property {(direction: Direction) => boolean} [arrow] Whether it used the key; if not, the cursor moves.
 */

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const SLIDE = { duration: 130, easing: "ease-out" };
const SWIPE_PIXELS = 16;
/** On a longer side the labels are too small to read, and colour alone shows where a tile belongs. */
const LONGEST_LABELLED_SIDE = 24;
/** How many digits wide a wide letter is. */
const WIDE_LETTER = 1.4;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Grid {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** What each cell shows now, so that a frame touches only those that change. @type {string[]} */
  #drawn = [];
  #width = 0;
  #cursor = 0;
  /** @type {{cell: number, x: number, y: number} | null} */
  #press = null;
  #root;
  #wildcard;

  /**
   * @param {HTMLElement} root
   * @param {"wildcard" | "unnamed"} wildcard What a star means on this board.
   * @param {Handlers} handlers
   */
  constructor(root, wildcard, handlers) {
    this.#root = root;
    this.#wildcard = wildcard;
    root.addEventListener("keydown", (event) => this.#onKey(event, handlers));
    root.addEventListener("focusin", (event) => this.#moveCursor(this.#cellOf(event)));
    root.addEventListener("pointerdown", (event) => {
      this.#press = { cell: this.#cellOf(event), x: event.clientX, y: event.clientY };
    });
    root.addEventListener("pointermove", (event) => this.#onDrag(event, handlers));
    // A press that ended elsewhere must not start a swipe when the mouse comes back.
    root.addEventListener("pointerleave", () => this.#press && (this.#press.cell = -1));
    root.addEventListener("click", (event) => {
      // A swipe has used up its press. A screen reader's click has none, and no click count.
      const wasSwipe = event.detail > 0 && this.#press === null;
      if (!wasSwipe && this.#cellOf(event) >= 0) handlers.activate(this.#cellOf(event));
    });
  }

  /**
   * @param {number} width
   * @param {Look[]} looks
   */
  draw(width, looks) {
    if (width !== this.#width || looks.length !== this.#cells.length) this.#build(width, looks.length);
    looks.forEach((look, cell) => {
      const summary = JSON.stringify(look);
      if (summary !== this.#drawn[cell]) this.#paint(cell, look);
      this.#drawn[cell] = summary;
    });
  }

  /**
   * Shows the tiles of a move, already drawn in their new cells, arriving there.
   * @param {Move} move
   */
  animate(move) {
    if (reducedMotion.matches) return;
    const [rows, columns] = OFFSETS[directionOf(move, this.#width)];
    for (const { blank } of steps(move, this.#width)) {
      const translate = [`${-columns * 100}% ${-rows * 100}%`, "0 0"];
      this.#cells[blank].firstElementChild?.animate({ translate }, SLIDE);
    }
  }

  /**
   * @param {number} width
   * @param {number} count
   */
  #build(width, count) {
    this.#width = width;
    this.#drawn = [];
    this.#cursor = 0;
    this.#cells = Array.from({ length: count }, (_, cell) =>
      element(
        "div",
        { role: "gridcell", tabindex: cell === 0 ? "0" : "-1" },
        element("span", { class: "tile" }),
      ),
    );
    this.#root.style.setProperty("--columns", String(width));
    this.#root.style.setProperty("--rows", String(count / width));
    this.#root.classList.toggle("dense", Math.max(width, count / width) > LONGEST_LABELLED_SIDE);
    fill(this.#root, ...toRows(this.#cells, width).map((row) => element("div", { role: "row" }, ...row)));
  }

  /**
   * @param {number} index
   * @param {Look} look
   */
  #paint(index, { content, shade, home, movable, selected, hint }) {
    const cell = this.#cells[index];
    const kind =
      content === BLANK ? "blank" : content === WALL ? "wall" : content === WILDCARD && this.#wildcard;
    const [row, column] = locate(index, this.#width);
    const notes = [home && "in place", hint && `hint: slide ${hint}`, selected && "selected"];
    const name = [kind || content, ...notes, `row ${row + 1}`, `column ${column + 1}`];
    const classes = { named: shade !== undefined, home, movable, selected };
    cell.className = [kind, ...Object.entries(classes).map(([word, on]) => on && word)]
      .filter(Boolean)
      .join(" ");
    cell.dataset.hint = hint ?? "";
    cell.title = kind || content;
    cell.setAttribute("aria-label", name.filter(Boolean).join(", "));
    cell.style.setProperty("--shade", String(shade ?? 0));
    cell.style.setProperty(
      "--digits",
      String([...content].length * (/^\d+$/.test(content) ? 1 : WIDE_LETTER)),
    );
    fill(cell.children[0], !kind && element("span", {}, content));
  }

  /**
   * The index of the cell that an event is aimed at, or -1.
   * @param {Event} event
   */
  #cellOf({ target }) {
    return this.#cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  /** @param {number} cell */
  #moveCursor(cell) {
    if (cell < 0) return;
    this.#cells[this.#cursor].tabIndex = -1;
    this.#cells[cell].tabIndex = 0;
    this.#cursor = cell;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Handlers} handlers
   */
  #onKey(event, { activate, arrow }) {
    const direction = ARROW_KEYS[event.key];
    const activates = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.ctrlKey || event.metaKey || !(direction || activates)) return;
    event.preventDefault();
    if (!direction) activate(this.#cursor);
    else if (event.shiftKey || !arrow?.(direction)) {
      this.#cells[neighbour(this.#cells, this.#width, this.#cursor, direction) ?? this.#cursor].focus();
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {Handlers} handlers
   */
  #onDrag(event, { swipe }) {
    if (!swipe || !this.#press || event.buttons === 0) return;
    const { cell, x, y } = this.#press;
    const [across, down] = [event.clientX - x, event.clientY - y];
    if (Math.hypot(across, down) < SWIPE_PIXELS || !this.#cells[cell]?.classList.contains("movable")) return;
    this.#press = null;
    if (Math.abs(across) > Math.abs(down)) swipe(cell, across > 0 ? "right" : "left");
    else swipe(cell, down > 0 ? "down" : "up");
  }
}
