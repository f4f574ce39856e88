/** The curl command for a call, in a box with a copy button. */

import { address, needsKey } from "./api.js";
import { button, element } from "./dom.js";

const COPIED_NOTICE_MS = 1500;

/**
 * Between single quotes a POSIX shell expands nothing, so only the quote itself needs care.
 * @param {string} text
 */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {import("./api.js").Call} call */
function command(call) {
  const words = ["curl", quote(address(call))];
  if (needsKey()) words.push('-H "Authorization: Bearer $SLIDE_API_KEY"');
  if (call.body !== undefined) words.push("-d", quote(call.body));
  return words.join(" ");
}

export class CurlBox {
  #code = element("pre", { tabindex: "0", role: "group", "aria-label": "curl command" });
  #copy = button("Copy", () => void this.#copyCommand(), { class: "small", "aria-live": "polite" });
  root = element(
    "div",
    { class: "code" },
    element("div", { class: "caption" }, "curl", this.#copy),
    this.#code,
  );

  /** @param {import("./api.js").Call} call */
  show(call) {
    this.#code.textContent = command(call);
  }

  async #copyCommand() {
    try {
      await navigator.clipboard.writeText(this.#code.textContent);
      this.#copy.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      getSelection()?.selectAllChildren(this.#code);
      this.#copy.textContent = "Selected";
    }
    setTimeout(() => (this.#copy.textContent = "Copy"), COPIED_NOTICE_MS);
  }
}
