/** The menus that set the rules: the pieces, the metric and the match. Shows only what fits those rules. */

import { byId } from "./dom.js";
import { withPieces } from "./rules.js";

/** @import { Metric, Pieces } from "./rules.js" */

/** @param {import("./game.js").Game} game */
export function connectRuleMenus(game) {
  const pieces = byId("pieces", HTMLSelectElement);
  const metric = byId("metric", HTMLSelectElement);
  const match = byId("match", HTMLInputElement);
  pieces.addEventListener("change", () =>
    game.load(withPieces(game.puzzle, /** @type {Pieces} */ (pieces.value))),
  );
  metric.addEventListener("change", () => game.load(game.puzzle, /** @type {Metric} */ (metric.value)));
  match.addEventListener("change", () =>
    game.load({ ...game.puzzle, match: match.checked ? "shape" : "label" }),
  );
  game.on("puzzle", () => {
    const areTiles = game.puzzle.pieces === "tiles";
    pieces.value = game.puzzle.pieces;
    metric.value = game.metric;
    match.checked = game.puzzle.match === "shape";
    byId("multi", HTMLOptionElement).disabled = !areTiles;
    const cases = [areTiles ? "tiles" : "pieces", game.isDragged ? "dragged" : "pushed"];
    for (const part of document.querySelectorAll("[data-for]")) {
      part.toggleAttribute("hidden", !cases.includes(part.getAttribute("data-for") ?? ""));
    }
  });
}
