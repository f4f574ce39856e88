/** The editing tools, and what each does to a cell. */

import { byId } from "../common/dom.js";
import { ask } from "../common/prompt.js";
import { numbered, place, swap, toggle } from "./edits.js";
import { BLANK, SIZE_RULE, WALL, WILDCARD, isValidSize } from "./rules.js";
import { announce } from "./status.js";

/** @import { Side } from "./edits.js" */
/** @import { Game } from "./game.js" */

/** @type {Record<string, string>} */
const HELP = {
  swap: "Choose two cells of one board to swap them.",
  label: "Choose a cell to type its label. Tiles with the same label are interchangeable.",
  blank: "Choose a cell to make it a blank, or a tile again. A board may have several blanks.",
  wall: "Choose a cell to build a wall on both boards, or to remove it.",
  wildcard: "Choose a cell of the goal to let it accept anything, or to name a tile again.",
};
/** @type {Record<string, string>} */
const MARKS = { blank: BLANK, wall: WALL, wildcard: WILDCARD };
/** The server reads these as a blank or a wildcard, so the page must too. */
const SYNONYMS = new Map([
  ...["", "_", "-", "-1"].map((text) => /** @type {const} */ ([text, BLANK])),
  ["?", WILDCARD],
]);

export class Editor {
  isOpen = false;
  /** The first cell of a swap. @type {{side: Side, cell: number} | null} */
  #held = null;
  /** What the goal's cells held before they became wildcards. @type {Map<number, string>} */
  #former = new Map();
  #columns = byId("columns", HTMLInputElement);
  #rows = byId("rows", HTMLInputElement);
  #game;
  #redraw;

  /**
   * @param {Game} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.#redraw = redraw;
    byId("edit", HTMLButtonElement).addEventListener("click", () => this.#setOpen(!this.isOpen));
    byId("tools", HTMLElement).addEventListener("change", () => this.#showTool());
    for (const side of [this.#columns, this.#rows]) side.addEventListener("change", () => this.#resize(side));
    game.on("position", () => game.moves.length > 0 && this.isOpen && this.#setOpen(false));
    game.on("puzzle", () => {
      this.#held = null;
      this.#columns.valueAsNumber = game.puzzle.width;
      this.#rows.valueAsNumber = game.puzzle.start.length / game.puzzle.width;
    });
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  holds(side, cell) {
    return this.#held?.side === side && this.#held.cell === cell;
  }

  /**
   * Uses the current tool on a cell. With the editor closed, the goal's cells still toggle their wildcard.
   * @param {Side} side
   * @param {number} cell
   */
  apply(side, cell) {
    const tool = this.isOpen ? this.#tool : "wildcard";
    if (tool === "swap") this.#swap(side, cell);
    else if (tool === "label") void this.#label(side, cell);
    else if (tool !== "wildcard" || (side === "goal" && this.#game.puzzle.goal[cell] !== WALL)) {
      const { puzzle } = this.#game;
      this.#game.load(toggle(puzzle, side, cell, MARKS[tool], this.#former.get(cell)));
      if (tool === "wildcard") this.#former.set(cell, puzzle.goal[cell]);
    }
  }

  get #tool() {
    return /** @type {HTMLInputElement} */ (document.querySelector("#tools :checked")).value;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = isOpen;
    byId("edit", HTMLButtonElement).setAttribute("aria-expanded", String(isOpen));
    byId("editor", HTMLElement).hidden = !isOpen;
    byId("playing", HTMLElement).hidden = isOpen;
    byId("board", HTMLElement).setAttribute("aria-describedby", isOpen ? "tool-help" : "play-help");
    byId("goal", HTMLElement).setAttribute("aria-describedby", isOpen ? "tool-help" : "goal-help");
    if (isOpen) this.#game.load(this.#game.puzzle);
    this.#showTool();
  }

  #showTool() {
    byId("tool-help", HTMLElement).textContent = HELP[this.#tool];
    this.#held = null;
    this.#redraw();
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  #swap(side, cell) {
    if (this.#held?.side === side) {
      this.#game.load(swap(this.#game.puzzle, side, this.#held.cell, cell));
      announce("Swapped.");
    } else {
      this.#held = { side, cell };
      this.#redraw();
    }
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  async #label(side, cell) {
    const { puzzle } = this.#game;
    const typed = await ask({
      title: `Edit a cell of the ${side}`,
      label: "Label",
      help: "Any text names a tile. A dot is a blank, # a wall and * a wildcard.",
      input: { value: puzzle[side][cell], maxlength: "64", autocapitalize: "off" },
    });
    const label = typed?.trim().normalize();
    if (label !== undefined) this.#game.load(place(puzzle, side, cell, SYNONYMS.get(label) ?? label));
  }

  /** @param {HTMLInputElement} changed */
  #resize(changed) {
    const [width, height] = [this.#columns.valueAsNumber, this.#rows.valueAsNumber];
    const fits = isValidSize(width, height);
    changed.setCustomValidity(fits ? "" : SIZE_RULE);
    if (fits) this.#game.load(numbered(width, height));
    else changed.reportValidity();
  }
}
