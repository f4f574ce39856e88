/** Saves the server's animated picture of a solution. */

import { send } from "./api.js";
import { button, element } from "./dom.js";
import { announce } from "./status.js";

const SVG = "image/svg+xml";
/** The browser has long since read the file by then. */
const URL_LIFE_MS = 60_000;

/** @param {import("./api.js").Call} call A solve that the server can answer from its cache. */
export function saveButton(call) {
  const save = button("Save as SVG", async () => {
    const response = await send({ ...call, accept: SVG }).catch(() => null);
    const picture = response?.ok ? await response.blob().catch(() => null) : null;
    save.textContent = picture ? "Save as SVG" : "Saving failed: try again";
    if (!picture) return announce(save.textContent);
    const href = URL.createObjectURL(picture);
    element("a", { href, download: "solution.svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
  });
  return save;
}
