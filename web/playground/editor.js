/** The editor's panel: opens and closes it, and hands the boards' input to the chosen tool. */

import { byId } from "./dom.js";
import { numbered } from "./edits.js";
import { emptied } from "./piece-edits.js";
import { PieceTools } from "./piece-tools.js";
import { pieceAt } from "./pieces.js";
import { SIZE_RULE, isValidSize } from "./rules.js";
import { TileTools } from "./tile-tools.js";

/** @import { Side } from "./edits.js" */
/** @import { Game } from "./game.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Puzzle } from "./rules.js" */

export class Editor {
  isOpen = false;
  /** A drag's work so far. Loaded only at its end, it is one step for Back. @type {Puzzle | null} */
  #draft = null;
  #columns = byId("columns", HTMLInputElement);
  #rows = byId("rows", HTMLInputElement);
  #radios = [...byId("tools", HTMLElement).querySelectorAll("input")];
  #forTiles;
  #forPieces;
  #game;
  #redraw;

  /**
   * @param {Game} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.#redraw = redraw;
    this.#forTiles = new TileTools(game);
    this.#forPieces = new PieceTools(game);
    byId("edit", HTMLButtonElement).addEventListener("click", () => this.#setOpen(!this.isOpen));
    byId("tools", HTMLElement).addEventListener("change", () => {
      this.#showTool();
      this.release();
    });
    for (const side of [this.#columns, this.#rows]) side.addEventListener("change", () => this.#resize(side));
    byId("clear", HTMLButtonElement).addEventListener("click", () => this.#resize(this.#columns));
    const close = () => this.isOpen && this.#setOpen(false);
    game.on("moved", close);
    game.on("marks", close);
    byId("way-back", HTMLButtonElement).addEventListener("click", close);
    // These answer for the game's board, which the editor hides once it differs from the start.
    for (const id of ["solve", "hint"])
      byId(id, HTMLButtonElement).addEventListener("click", () => game.position > 0 && close());
    game.on("puzzle", () => {
      this.#draft = this.#forTiles.held = this.#forPieces.held = null;
      this.#columns.valueAsNumber = game.puzzle.width;
      this.#rows.valueAsNumber = game.puzzle.start.length / game.puzzle.width;
      this.#showTool();
    });
  }

  /** The puzzle to draw. */
  get puzzle() {
    return this.#draft ?? this.#game.puzzle;
  }

  /** @param {Side} side */
  selectedCells(side) {
    const { held } = this.#tools;
    return held?.side === side ? [held.cell, ...pieceAt(this.puzzle[side], this.puzzle, held.cell)] : [];
  }

  /** @param {Side} side */
  movableCells(side) {
    if (!this.isOpen || this.#tools !== this.#forPieces) return [];
    const tool = this.#tool;
    return [...this.puzzle.start.keys()].filter((cell) => this.#forPieces.canDrag(tool, side, cell));
  }

  /**
   * Uses the current tool on a cell. With the editor closed, a goal of tiles still toggles its wildcards.
   * @param {Side} side
   * @param {number} cell
   */
  apply(side, cell) {
    if (this.isOpen) this.#tools.apply(this.#tool, side, cell);
    else if (this.#tools === this.#forTiles) this.#forTiles.apply("wildcard", side, cell);
    this.#redraw();
  }

  /**
   * @param {Side} side
   * @param {number} first
   * @returns {Gesture | null}
   */
  grab(side, first) {
    if (!this.movableCells(side).includes(first)) return null;
    const { puzzle } = this.#game;
    const stroke = this.#forPieces.stroke(this.#tool, side, first);
    this.release();
    return {
      move: (_, cell) => {
        if (puzzle !== this.#game.puzzle) return;
        this.#draft = stroke(cell);
        this.#redraw();
      },
      drop: () => this.#draft && this.#game.load(this.#draft),
      cancel: () => this.release(),
    };
  }

  release() {
    this.#draft = this.#tools.held = null;
    this.#redraw();
  }

  get #tools() {
    return this.#game.puzzle.pieces === "tiles" ? this.#forTiles : this.#forPieces;
  }

  get #tool() {
    return this.#radios.find(({ checked }) => checked)?.value ?? "";
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = isOpen;
    byId("edit", HTMLButtonElement).setAttribute("aria-expanded", String(isOpen));
    byId("editor", HTMLElement).hidden = !isOpen;
    byId("playing", HTMLElement).hidden = isOpen;
    byId("board", HTMLElement).setAttribute("aria-describedby", isOpen ? "tool-help" : "play-help");
    byId("goal", HTMLElement).setAttribute("aria-describedby", isOpen ? "tool-help" : "goal-help");
    // A class, since `:has()` would have the browser restyle every cell at every move.
    byId("stage", HTMLElement).classList.toggle("editing", isOpen);
    this.release();
  }

  /** Falls back on the first tool when the chosen one is for another kind of piece. */
  #showTool() {
    const { help } = this.#tools;
    const offered = this.#radios.filter(({ value }) => value in help);
    if (!offered.some(({ checked }) => checked)) offered[0].checked = true;
    byId("tool-help", HTMLElement).textContent = help[this.#tool];
  }

  /** @param {HTMLInputElement} changed */
  #resize(changed) {
    const [width, height] = [this.#columns.valueAsNumber, this.#rows.valueAsNumber];
    const { puzzle } = this.#game;
    const fits = isValidSize(width, height);
    changed.setCustomValidity(fits ? "" : SIZE_RULE);
    if (fits)
      this.#game.begin(puzzle.pieces === "tiles" ? numbered(width, height) : emptied(puzzle, width, height));
    else changed.reportValidity();
  }
}
