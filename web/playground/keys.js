/** Keys that work wherever the focus is, unless what has it has a use for them. */

/** @import { Direction } from "./rules.js" */

/** @type {Record<string, Direction | undefined>} */
export const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

const TAKES_LETTERS = "dialog, select, textarea, input:not([type=checkbox], [type=radio], [type=range])";
const TAKES_ARROWS = `${TAKES_LETTERS}, input:not([type=checkbox]), [role=grid], pre, ol[tabindex]:focus`;

/**
 * Whether a key is the browser's.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ altKey, ctrlKey, metaKey }) {
  return altKey || ctrlKey || metaKey;
}

/**
 * While the board is out of sight, the arrow keys scroll the page as usual.
 * @param {HTMLElement} board
 * @param {(direction: Direction) => boolean} use Whether it used the key.
 */
export function watchArrows(board, use) {
  watch(TAKES_ARROWS, (event) => {
    const direction = ARROW_KEYS[event.key];
    if (!direction || event.shiftKey) return false;
    const { top, bottom } = board.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && use(direction);
  });
}

/**
 * @param {string} letter
 * @param {() => void} action
 */
export function watchLetter(letter, action) {
  watch(TAKES_LETTERS, (event) => {
    const isMeant = event.key.toUpperCase() === letter;
    if (isMeant && !event.repeat) action();
    return isMeant;
  });
}

/**
 * @param {string} owners A selector for the elements that keep the key.
 * @param {(event: KeyboardEvent) => boolean} use
 */
function watch(owners, use) {
  addEventListener("keydown", (event) => {
    const isOwned = event.target instanceof Element && event.target.closest(owners);
    if (!isOwned && !isShortcut(event) && use(event)) event.preventDefault();
  });
}
