/** The panel that says what happened. Screen readers speak it when it changes. */

import { byId, element, fill } from "./dom.js";

/**
 * @typedef {object} Message
 * @property {"plain" | "busy" | "good" | "unsure" | "bad"} tone
 * @property {string} title
 * @property {string} [badge]
 * @property {string} [text]
 * @property {string} [footnote]
 */

/**
 * @param {Message} message
 * @param {import("./dom.js").Child[]} actions
 */
export function report({ tone, title, badge, text, footnote }, ...actions) {
  byId("outcome", HTMLElement).dataset.tone = tone;
  fill(
    byId("status", HTMLElement),
    element(
      "div",
      { class: "row" },
      element("h2", {}, title),
      badge && element("span", { class: "badge" }, badge),
    ),
    text && element("p", {}, text),
    footnote && element("p", { class: "muted" }, footnote),
  );
  const panel = byId("status-actions", HTMLElement);
  // Focus would otherwise fall back to the top of the page with the button that had it.
  if (panel.contains(document.activeElement)) byId("outcome", HTMLElement).focus({ preventScroll: true });
  fill(panel, ...actions);
}

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer", HTMLElement).textContent = text;
}
