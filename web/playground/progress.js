/** A search under way: the best length falling, and the lower bound rising to meet it. */

import { element } from "./dom.js";

/** @import { Progress } from "./protocol.js" */

export class ProgressView {
  #bound = element("dd", {}, "0");
  #length = element("dd", {}, "none yet");
  #meter = element("progress", { value: "0", "aria-label": "The lower bound's share of the best length" });
  root = element(
    "div",
    { class: "search" },
    element(
      "dl",
      {},
      element("div", {}, element("dt", {}, "Lower bound"), this.#bound),
      element("div", {}, element("dt", {}, "Best so far"), this.#length),
    ),
    this.#meter,
  );

  /** @param {Progress} progress */
  show({ length, lower_bound: bound }) {
    this.#bound.textContent = bound.toLocaleString("en");
    this.#length.textContent = length?.toLocaleString("en") ?? "none yet";
    this.#meter.value = length ? bound / length : 0;
  }
}
