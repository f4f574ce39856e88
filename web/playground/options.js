/** The options panel, read as request fields. A field at the API's default is undefined. */

import { byId } from "./dom.js";

const LISTED_SOLUTIONS = 20;

/** @param {string} id */
function chosenNumber(id) {
  const { value } = /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id, HTMLElement));
  return value === "" ? undefined : Number(value);
}

export function searchOptions() {
  return { time_limit_ms: chosenNumber("time-limit") };
}

export function solveOptions() {
  return {
    ...searchOptions(),
    max_solutions: byId("count", HTMLInputElement).checked ? LISTED_SOLUTIONS : undefined,
  };
}

export function scrambleOptions() {
  return {
    ...searchOptions(),
    distance: chosenNumber("distance"),
    seed: byId("seed", HTMLInputElement).value || undefined,
  };
}
