/** The options that are no part of the puzzle: as the link names them, and as request fields. */

import { byId, element, fill } from "./dom.js";
import { counted } from "./wording.js";

/** @import { Choices } from "./link.js" */

const LISTED_SOLUTIONS = 20;
const TIME_LIMITS_MS = [100, 10_000, 60_000];
const MINUTE_MS = 60_000;

const time = byId("time-limit", HTMLSelectElement);
const par = byId("par", HTMLInputElement);
const seed = byId("seed", HTMLInputElement);
const deal = byId("deal", HTMLSelectElement);
const count = byId("count", HTMLInputElement);

/** The server writes its `--max-time-ms` into the page. */
const mostMs = Number(time.dataset.mostMs);
const limits = [...TIME_LIMITS_MS.filter((limit) => limit < mostMs), mostMs];

export function fillTimeMenu() {
  /** @param {number} ms */
  const words = (ms) => (ms % MINUTE_MS ? counted(ms / 1000, "second") : counted(ms / MINUTE_MS, "minute"));
  const options = limits.map((limit) => element("option", { value: String(limit) }, words(limit)));
  fill(time, element("option", { value: "" }, "Default"), ...options);
}

/** @returns {Choices} */
export function choices() {
  return {
    time: time.value,
    par: par.value,
    seed: seed.value,
    deal: deal.value === "direct" ? deal.value : "",
    count: count.checked ? "yes" : "",
  };
}

/**
 * A link may come from a server with other time limits, and then gets the nearest that is not longer.
 * @param {Choices} chosen
 */
export function setChoices(chosen) {
  time.value = String(limits.findLast((limit) => limit <= Number(chosen.time)) ?? "");
  par.value = chosen.par ?? "";
  seed.value = chosen.seed ?? "";
  deal.value = chosen.deal === "direct" ? chosen.deal : "typical";
  count.checked = chosen.count === "yes";
}

/**
 * Changes some options, as if the user had.
 * @param {Choices} changes
 */
export function choose(changes) {
  setChoices({ ...choices(), ...changes });
  time.dispatchEvent(new Event("input"));
}

/** @param {() => void} listener */
export function onChoice(listener) {
  for (const control of [time, par, seed, deal, count]) control.addEventListener("input", listener);
}

/** Here and below, a field at the API's default is undefined. */
export function searchOptions() {
  return { time_limit_ms: time.value === "" ? undefined : Number(time.value) };
}

export function solveOptions() {
  return { ...searchOptions(), max_solutions: count.checked ? LISTED_SOLUTIONS : undefined };
}

/** Null if the par is no whole number, which the browser then points out. */
export function scrambleOptions() {
  if (!par.reportValidity()) return null;
  const hasPar = par.value !== "";
  return {
    ...searchOptions(),
    distance: hasPar ? par.valueAsNumber : undefined,
    // Without a par, every deal is typical.
    deal: hasPar && deal.value === "typical" ? deal.value : undefined,
    seed: seed.value || undefined,
  };
}
