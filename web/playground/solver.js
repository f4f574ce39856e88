/** Asks the server to finish the game, and plays its answer. */

import { button, byId, element } from "./dom.js";
import { onChoice, solveOptions } from "./options.js";
import { saveButton } from "./picture.js";
import { ProgressView } from "./progress.js";
import { readMoves, solveCall } from "./protocol.js";
import { report, showAnswer } from "./status.js";
import { describeFailure, describeSolution } from "./wording.js";

/** @import { Call } from "./api.js" */
/** @import { ApiMove, NoSolution, Solution } from "./protocol.js" */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./client.js").Client} client
 * @param {import("./player.js").Player} player
 * @param {import("./plans.js").Plans} plans
 */
export function connectSolver(game, client, player, plans) {
  /** The board on screen, unless that is solved: then the one that the last answer, or the game, began from. */
  const beginning = () => (game.isSolved ? (game.answer?.from ?? 0) : game.position);

  /** @param {Parameters<typeof solveCall>[2]} options */
  function callWith(options) {
    const from = beginning();
    // What is proven can be found again, and the command is shorter without it.
    return solveCall(game, from, { ...options, known: game.answer?.optimal ? undefined : plans.from(from) });
  }

  async function solve() {
    const [from, call] = [beginning(), callWith(solveOptions())];
    // The server joins this to the search under way, and keeps its answer.
    const bestSoFar = callWith({ time_limit_ms: 1 });
    const takeBest = button("Take the best so far", async () =>
      present(await client.overtake(bestSoFar), from, bestSoFar),
    );
    const view = new ProgressView();
    /** @type {import("./client.js").Watcher} */
    const watcher = {
      show(progress) {
        view.show(progress);
        takeBest.disabled = progress.length === null;
      },
      controls: [view.root, takeBest, button("Stop", () => client.stop())],
    };
    present(await client.request(call, "Solving…", watcher), from, call);
  }

  /**
   * @param {Solution | NoSolution | null} reply
   * @param {number} from
   * @param {Call} again A call for the same solution.
   */
  function present(reply, from, again) {
    if (!reply) return;
    const { puzzle } = game;
    if (reply.status !== "solved") return report(describeFailure(reply, puzzle));
    /** @param {ApiMove[]} moves */
    const watch = (moves) => {
      game.follow(readMoves(moves, puzzle.width), { from, optimal: reply.optimal });
      player.start();
    };
    const listed = reply.solutions?.moves ?? [];
    watch(listed.at(0) ?? reply.moves);
    const picker = listed.length > 1 && solutionPicker(listed, watch);
    showAnswer(describeSolution(reply, puzzle, from), picker, saveButton(again));
  }

  const showCommand = () => client.curl.show(callWith(solveOptions()));
  byId("solve", HTMLButtonElement).addEventListener("click", solve);
  onChoice(showCommand);
  player.onPause(showCommand);
  game.on("position", () => {
    if (!player.isPlaying()) showCommand();
    if (!game.answer) showAnswer(null);
  });
}

/**
 * @param {ApiMove[][]} solutions
 * @param {(moves: ApiMove[]) => void} watch
 */
function solutionPicker(solutions, watch) {
  const options = solutions.map((_, index) => element("option", {}, `Solution ${index + 1}`));
  const picker = element("select", { "aria-label": "Solution to show" }, ...options);
  picker.addEventListener("change", () => watch(solutions[picker.selectedIndex]));
  return picker;
}
