/** Tells a tap on a board from a drag, with a mouse, a finger or a pen. */

/** @import { Offset } from "./rules.js" */

/**
 * A drag under way.
 * @typedef {object} Gesture
 * @property {(offset: Offset, cell: number) => void} [move] Its offset so far, and the nearest cell.
 * @property {() => void} [drop]
 * @property {() => void} [cancel] The browser took the pointer away.
 */

/**
 * @typedef {object} Surface
 * @property {(event: Event) => number} cellOf The cell that an event is aimed at, or -1.
 * @property {(event: PointerEvent) => {point: Offset, cell: number}} measure
 * @property {(cell: number) => void} activate
 * @property {(cell: number, offset: Offset) => Gesture | null} grab Null if that cell cannot be dragged.
 */

const DRAG_PIXELS = 12;

/**
 * @param {HTMLElement} root
 * @param {Surface} surface
 */
export function watchPointer(root, { cellOf, measure, activate, grab }) {
  let wasDrag = false;

  root.addEventListener("click", (event) => {
    // A screen reader's click has no press before it, and no click count.
    if (!(wasDrag && event.detail > 0) && cellOf(event) >= 0) activate(cellOf(event));
  });

  root.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    wasDrag = false;
    const pressed = cellOf(press);
    if (pressed < 0) return;
    const origin = measure(press).point;
    const listening = new AbortController();
    /** @type {Gesture | null} */
    let gesture = null;

    /**
     * On the window, since a drag may leave the board.
     * @param {"pointermove" | "pointerup" | "pointercancel"} type
     * @param {(event: PointerEvent) => void} listener
     */
    const on = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), {
        signal: listening.signal,
      });

    on("pointermove", (event) => {
      const { point, cell } = measure(event);
      /** @type {Offset} */
      const offset = [point[0] - origin[0], point[1] - origin[1]];
      if (!gesture) {
        if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PIXELS) return;
        gesture = grab(pressed, offset);
        if (!gesture) return listening.abort();
        wasDrag = true;
      }
      gesture.move?.(offset, cell);
    });
    on("pointerup", () => {
      listening.abort();
      gesture?.drop?.();
    });
    on("pointercancel", () => {
      listening.abort();
      gesture?.cancel?.();
    });
  });
}
