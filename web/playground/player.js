/** Playback of the game's moves: play, pause, step and seek. */

import { byId } from "./dom.js";

const MOVES_A_SECOND = 3.5;
/** A long solution plays faster, so that it ends in about this time. */
const LONGEST_SHOW_SECONDS = 40;
/** A tab that was hidden resumes where it left off. */
const LONGEST_FRAME_SECONDS = 0.25;

/**
 * @typedef {object} Player
 * @property {() => void} start
 * @property {() => void} pause
 * @property {() => boolean} isPlaying
 * @property {(listener: () => void) => void} onPause
 */

/**
 * @param {import("./game.js").Game} game
 * @returns {Player}
 */
export function connectPlayer(game) {
  const toggle = byId("play", HTMLButtonElement);
  const slider = byId("position", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  /** The frame that is awaited, while playing. @type {number | null} */
  let frame = null;
  const events = new EventTarget();

  function pause() {
    if (frame === null) return;
    cancelAnimationFrame(frame);
    frame = null;
    draw();
    events.dispatchEvent(new Event("pause"));
  }

  function start() {
    pause();
    if (game.position === game.moves.length) game.seek(0);
    const { moves } = game;
    let [due, before] = [0, performance.now()];
    /** @param {number} now */
    const advance = (now) => {
      if (game.moves !== moves || game.position === moves.length) return pause();
      const rate = Math.max(MOVES_A_SECOND, moves.length / LONGEST_SHOW_SECONDS) * Number(speed.value);
      due += rate * Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME_SECONDS);
      before = now;
      frame = requestAnimationFrame(advance);
      game.seek(game.position + Math.floor(due));
      due %= 1;
    };
    frame = requestAnimationFrame(advance);
    draw();
  }

  function draw() {
    const { position, moves } = game;
    toggle.setAttribute("aria-label", frame === null ? "Play" : "Pause");
    toggle.classList.toggle("playing", frame !== null);
    slider.max = String(moves.length);
    slider.valueAsNumber = position;
    slider.setAttribute("aria-valuetext", `move ${position} of ${moves.length}`);
    byId("counter", HTMLElement).textContent = `${position} / ${moves.length}`;
    byId("transport", HTMLFieldSetElement).disabled = moves.length === 0;
  }

  /** @param {number} position */
  function jump(position) {
    pause();
    game.seek(position);
  }

  toggle.addEventListener("click", () => (frame === null ? start() : pause()));
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  byId("first", HTMLButtonElement).addEventListener("click", () => jump(0));
  byId("back", HTMLButtonElement).addEventListener("click", () => jump(game.position - 1));
  byId("forward", HTMLButtonElement).addEventListener("click", () => jump(game.position + 1));
  byId("last", HTMLButtonElement).addEventListener("click", () => jump(game.moves.length));
  byId("moves", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) jump(Number(target.value));
  });
  for (const id of ["edit", "paste"]) byId(id, HTMLButtonElement).addEventListener("click", pause);
  game.on("played", pause);
  game.on("position", draw);
  return {
    start,
    pause,
    isPlaying: () => frame !== null,
    onPause: (listener) => events.addEventListener("pause", listener),
  };
}
