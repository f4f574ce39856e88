/** Offers the user's last game again, whenever Solve or another puzzle has taken its place. */

import { byId } from "./dom.js";
import { isSameMove } from "./moves.js";
import { haveSameStart } from "./rules.js";
import { counted } from "./wording.js";

/** @import { Game, Snapshot } from "./game.js" */

const NAME = "played";

/**
 * @param {Game} game
 * @param {import("./saved-games.js").SavedGames} saved
 */
export function connectWayBack(game, saved) {
  const button = byId("way-back", HTMLButtonElement);

  function draw() {
    const played = saved.get(NAME);
    button.hidden = !played || isShown(played, game);
    if (played && !button.hidden)
      button.textContent = `Back to my game (${counted(played.position, "move")})`;
  }

  button.addEventListener("click", () => {
    game.restore(saved.get(NAME) ?? game.snapshot);
    byId("hint", HTMLButtonElement).focus({ preventScroll: true });
  });
  game.on("position", draw);
  game.on("played", () => {
    saved.set(NAME, game.snapshot);
    draw();
  });
}

/**
 * @param {Snapshot} played
 * @param {Game} game
 */
function isShown({ puzzle, metric, moves, own }, game) {
  if (moves === game.moves) return true;
  return (
    own === game.own &&
    moves.length === game.moves.length &&
    metric === game.metric &&
    haveSameStart(puzzle, game.puzzle) &&
    moves.every((move, index) => isSameMove(move, game.moves[index], puzzle.width))
  );
}
