/** The panels that say how things stand, and what the solver answered. Screen readers speak their changes. */

import { byId, element, fill } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** The cells of each board that some words are about. @typedef {{start: number[], goal: number[]}} Flags */

/**
 * @typedef {object} Message
 * @property {"plain" | "busy" | "good" | "unsure" | "bad"} tone
 * @property {string} title
 * @property {string} [badge]
 * @property {string} [text]
 * @property {string[]} [warnings]
 * @property {string} [footnote]
 * @property {Flags} [flags]
 */

/** What is true of the board, and is said whenever there is no news. @type {Message | null} */
let standing = null;
let showsNews = true;
/** @type {(flags?: Flags) => void} */
let flag = () => {};

/**
 * Says how the board stands, in place of any news.
 * @param {Message | null} message
 */
export function stand(message) {
  // Saying it again would cost every frame of a playback, and a screen reader would repeat it.
  if (!showsNews && JSON.stringify(message) === JSON.stringify(standing)) return;
  standing = message;
  dismiss();
}

/** Takes the news away. */
export function dismiss() {
  showsNews = false;
  showStatus(standing, []);
}

/**
 * Gives news, which lasts until the board changes.
 * @param {Message} message
 * @param {Child[]} actions
 */
export function report(message, ...actions) {
  showsNews = true;
  showStatus(message, actions);
  // On a phone the panel is below the boards, and trouble must not go unseen.
  if (message.tone === "bad" || message.warnings?.length) reveal();
}

export function reveal() {
  byId("news", HTMLElement).scrollIntoView({ block: "nearest" });
}

/**
 * Shows the solver's answer, which news leaves alone.
 * @param {Message | null} message
 * @param {Child[]} actions
 */
export function showAnswer(message, ...actions) {
  draw(byId("answer", HTMLElement), message, actions);
}

/** @param {(flags?: Flags) => void} listener Marks the cells that the status is about. */
export function onFlags(listener) {
  flag = listener;
}

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer", HTMLElement).textContent = text;
}

/**
 * @param {Message | null} message
 * @param {Child[]} actions
 */
function showStatus(message, actions) {
  draw(byId("news", HTMLElement), message, actions);
  flag(message?.flags);
}

/**
 * @param {HTMLElement} panel
 * @param {Message | null} message
 * @param {Child[]} actions
 */
function draw(panel, message, actions) {
  const [words, buttons] = panel.children;
  panel.dataset.tone = message?.tone ?? "none";
  fill(words, ...(message ? paragraphs(message) : []));
  // Focus would otherwise fall back to the top of the page with the button that had it.
  if (buttons.contains(document.activeElement)) byId("hint", HTMLElement).focus({ preventScroll: true });
  fill(buttons, ...actions);
}

/**
 * @param {Message} message
 * @returns {Child[]}
 */
function paragraphs({ title, badge, text, warnings = [], footnote }) {
  return [
    element(
      "div",
      { class: "row" },
      element("h2", {}, title),
      badge && element("span", { class: "badge" }, badge),
    ),
    text && element("p", {}, text),
    ...warnings.map((warning) => element("p", { class: "warning" }, warning)),
    footnote && element("p", { class: "muted" }, footnote),
  ];
}
