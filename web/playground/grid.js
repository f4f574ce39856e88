/** One board on the screen: an ARIA grid that draws cells, slides pieces and reports what the user does. */

import { element, fill } from "./dom.js";
import { heart, pieceFigure, routeFigure } from "./figures.js";
import { watchPointer } from "./gestures.js";
import { ARROW_KEYS, isShortcut } from "./keys.js";
import { destination, slides, waypoints } from "./moves.js";
import { describePlace } from "./rewording.js";
import { BLANK, WALL, WILDCARD, isDense, locate, neighbour, toRows } from "./rules.js";
import { describePath } from "./wording.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Move } from "./moves.js" */
/** @import { Direction, Offset } from "./rules.js" */

/**
 * @typedef {object} Look
 * @property {string} content
 * @property {boolean} [part] Whether it belongs to a block or a car.
 * @property {Offset[]} [shape] For the first cell of such a piece, which draws all of it.
 * @property {number} [shade] From 0 to 1, for a piece that the goal names.
 * @property {boolean} [home] Whether the goal wants this piece here.
 * @property {boolean} [movable]
 * @property {boolean} [selected]
 * @property {boolean} [flagged] Whether the status is about this cell.
 * @property {Direction[]} [hint]
 * @property {boolean} [route] Whether this cell draws the hint's whole path.
 * @property {boolean} [target] Whether the hinted piece ends here.
 */

/**
 * @typedef {object} Handlers
 * @property {(cell: number) => void} activate A click, a tap, Enter or Space.
 * @property {(cell: number, offset: Offset) => Gesture | null} grab The beginning of a drag.
 * @property {() => void} escape
 * @property {(direction: Direction) => boolean} [arrow] Whether it used the key; if not, the cursor moves.
 */

/** @type {(keyof Look)[]} */
const TILE_TRAITS = ["content", "part", "shape", "shade"];
/** @type {(keyof Look)[]} */
const MARK_TRAITS = ["home", "movable", "selected", "flagged", "hint", "route", "target"];
const STEP_MS = 130;
/** A long path must still end before playback's next move. */
const LONGEST_SLIDE_MS = 270;
/** How many digits wide a wide letter is. */
const WIDE_LETTER = 1.4;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Grid {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** What each cell shows now, so that a frame touches only those that change. @type {Look[]} */
  #drawn = [];
  #width = 0;
  #cursor = 0;
  /** The piece that is being dragged. @type {HTMLElement | null} */
  #lifted = null;
  /** @type {Animation[]} */
  #animations = [];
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
    watchPointer(root, {
      ...handlers,
      cellOf: (event) => this.#cellOf(event),
      measure: (event) => this.#measure(event),
    });
  }

  /**
   * @param {number} width
   * @param {Look[]} looks
   */
  draw(width, looks) {
    if (width !== this.#width || looks.length !== this.#cells.length) this.#build(width, looks.length);
    looks.forEach((look, cell) => {
      const drawn = this.#drawn[cell];
      const isNewTile = !drawn || differ(look, drawn, TILE_TRAITS);
      if (isNewTile) this.#paintTile(cell, look);
      if (isNewTile || differ(look, drawn, MARK_TRAITS)) this.#paintMarks(cell, look);
    });
    this.#drawn = looks;
  }

  /**
   * Shows the pieces of a move, already drawn in their new cells, arriving there.
   * @param {Move} move
   */
  animate(move) {
    const offsets = waypoints(move.path);
    const [rows, columns] = offsets[move.path.length];
    this.#glide(
      slides(move, this.#width).map((slide) => destination(slide, this.#width)),
      offsets.map((offset) => [offset[0] - rows, offset[1] - columns]),
    );
  }

  /**
   * Shows a piece away from its place.
   * @param {number} cell Its first.
   * @param {Offset} offset
   */
  lift(cell, offset) {
    this.#lifted = this.#tile(cell);
    this.#lifted.classList.add("lifted");
    this.#lifted.style.translate = translation(offset);
  }

  putDown() {
    this.#lifted?.classList.remove("lifted");
    this.#lifted?.style.removeProperty("translate");
    this.#lifted = null;
  }

  /**
   * Shows a dropped piece coming to rest.
   * @param {number} cell Its first.
   * @param {Offset} offset Where it was let go.
   */
  settle(cell, offset) {
    this.putDown();
    this.#glide([cell], [offset, [0, 0]]);
  }

  /** @param {number} cell */
  focus(cell = this.#cursor) {
    this.#cells[cell].focus();
  }

  /** @param {Direction} direction */
  stepCursor(direction) {
    this.focus(neighbour(this.#cells, this.#width, this.#cursor, direction) ?? this.#cursor);
  }

  /**
   * @param {number[]} cells
   * @param {Offset[]} offsets
   */
  #glide(cells, offsets) {
    for (const animation of this.#animations) animation.cancel();
    if (reducedMotion.matches) return;
    const timing = {
      duration: Math.min(STEP_MS * (offsets.length - 1), LONGEST_SLIDE_MS),
      easing: "ease-out",
    };
    this.#animations = cells.map((cell) =>
      this.#tile(cell).animate({ translate: offsets.map(translation) }, timing),
    );
  }

  /** @param {number} cell */
  #tile(cell) {
    return /** @type {HTMLElement} */ (this.#cells[cell].firstElementChild);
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
    this.#root.classList.toggle("dense", isDense(width, count));
    fill(this.#root, ...toRows(this.#cells, width).map((row) => element("div", { role: "row" }, ...row)));
  }

  /**
   * @param {number} index
   * @param {Look} look
   */
  #paintMarks(index, { content, part, shape, shade, home, movable, selected, flagged, hint, route, target }) {
    const cell = this.#cells[index];
    const kind = this.#kindOf(content);
    const notes = [
      home && "in place",
      hint && `hint: slide ${describePath(hint)}`,
      target && "hint ends here",
      selected && "selected",
      flagged && "marked",
    ];
    const name = [kind || content, ...notes, describePlace(locate(index, this.#width))];
    const classes = { named: shade !== undefined, part, home, movable, selected, flagged, hinted: hint };
    cell.className = [kind, ...Object.entries(classes).map(([word, on]) => on && word)]
      .filter(Boolean)
      .join(" ");
    cell.dataset.push = hint && !part && !route ? hint[0] : "";
    cell.setAttribute("aria-label", name.filter(Boolean).join(", "));
    cell.children[1]?.remove();
    if (route && hint) cell.append(routeFigure(shape ?? [[0, 0]], hint));
  }

  /**
   * @param {number} index
   * @param {Look} look
   */
  #paintTile(index, { content, part, shape, shade }) {
    const [cell, kind] = [this.#cells[index], this.#kindOf(content)];
    cell.title = kind || content;
    cell.style.setProperty("--shade", String(shade ?? 0));
    cell.style.setProperty(
      "--digits",
      String([...content].length * (/^\d+$/.test(content) ? 1 : WIDE_LETTER)),
    );
    const tile = this.#tile(index);
    const label = !kind && (shape || !part) && element("span", {}, content);
    if (shape)
      tile.style.setProperty(
        "--heart",
        heart(shape)
          .map((length) => `calc(${length} * var(--cell))`)
          .reverse()
          .join(" "),
      );
    fill(tile, shape && pieceFigure(shape), label);
  }

  /** @param {string} content */
  #kindOf(content) {
    return content === BLANK ? "blank" : content === WALL ? "wall" : content === WILDCARD && this.#wildcard;
  }

  /**
   * The index of the cell that an event is aimed at, or -1.
   * @param {Event} event
   */
  #cellOf({ target }) {
    return this.#cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  /**
   * Where a pointer is, in cells from the board's corner, and the cell nearest to it.
   * @param {PointerEvent} event
   * @returns {{point: Offset, cell: number}}
   */
  #measure({ clientX, clientY }) {
    const { top, left, width: side } = this.#cells[0].getBoundingClientRect();
    /** @type {Offset} */
    const point = [(clientY - top) / side, (clientX - left) / side];
    const [row, column] = [this.#cells.length / this.#width, this.#width].map((size, axis) =>
      Math.max(0, Math.min(Math.floor(point[axis]), size - 1)),
    );
    return { point, cell: row * this.#width + column };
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
  #onKey(event, { activate, arrow, escape }) {
    if (event.key === "Escape") return escape();
    const direction = ARROW_KEYS[event.key];
    const activates = event.key === "Enter" || event.key === " ";
    if (isShortcut(event) || !(direction || activates)) return;
    event.preventDefault();
    if (!direction) activate(this.#cursor);
    else if (event.shiftKey || !arrow?.(direction)) this.stepCursor(direction);
  }
}

/**
 * For a tile, whose box is one cell.
 * @param {Offset} offset
 */
function translation([rows, columns]) {
  return `${columns * 100}% ${rows * 100}%`;
}

/**
 * @param {Look} one
 * @param {Look} other
 * @param {(keyof Look)[]} traits
 */
function differ(one, other, traits) {
  return traits.some((trait) => one[trait] !== other[trait] && String(one[trait]) !== String(other[trait]));
}
