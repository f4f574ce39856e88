/** Asks the server to solve, to hint, and to check the user's own solution. */

import { button, byId, element } from "./dom.js";
import { searchOptions, solveOptions } from "./options.js";
import { saveButton } from "./picture.js";
import { ProgressView } from "./progress.js";
import { hintCall, readMoves, solveCall, verifyCall } from "./protocol.js";
import { report } from "./status.js";
import { counted, describeFailure, describeHint, describeMove, describeSolution } from "./wording.js";

/** @import { Client } from "./client.js" */
/** @import { Game } from "./game.js" */
/** @import { ApiMove, Hint, NoSolution, Solution, Verdict } from "./protocol.js" */

/** More moves than this would not fit into a request. */
const LONGEST_VERIFIED = 20_000;

/**
 * @param {Game} game
 * @param {Client} client
 * @param {() => void} startPlaying
 */
export function connectSolver(game, client, startPlaying) {
  /** Whether a hint is awaited or shown. It holds for one position only. */
  let hinting = false;

  function invite() {
    report({
      tone: "plain",
      title: "Ready",
      text: `Slide the ${game.puzzle.pieces} yourself, or let the solver find the way.`,
    });
    client.curl.show(solveCall(game, solveOptions()));
  }

  /** @param {ApiMove[]} moves */
  function watch(moves) {
    game.follow(readMoves(moves, game.puzzle.width));
    startPlaying();
  }

  async function solve() {
    hinting = false;
    const call = solveCall(game, solveOptions());
    // The server joins this to the search under way, and keeps its answer.
    const bestSoFar = solveCall(game, { time_limit_ms: 1 });
    const takeBest = button("Take the best so far", async () =>
      present(await client.overtake(bestSoFar), bestSoFar),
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
    present(await client.request(call, "Solving…", report, watcher), call);
  }

  /**
   * @param {Solution | NoSolution | null} reply
   * @param {import("./api.js").Call} again A call for the same solution.
   */
  function present(reply, again) {
    if (!reply) return;
    if (reply.status !== "solved") return report(describeFailure(reply));
    const listed = reply.solutions?.moves ?? [];
    watch(listed.at(0) ?? reply.moves);
    report(describeSolution(reply), listed.length > 1 && solutionPicker(listed, watch), saveButton(again));
  }

  async function hint() {
    hinting = true;
    /** @type {Hint | NoSolution | null} */
    const reply = await client.request(hintCall(game, searchOptions()), "Looking for a hint…");
    if (!reply) return;
    if (reply.status !== "solved") return report(describeFailure(reply));
    const best = readMoves(reply.best_moves, game.puzzle.width);
    const described = best.map((move) => describeMove(game.board[move.from], move));
    // Several routes on one board would cross each other.
    game.suggest(game.isDragged ? best.slice(0, 1) : best);
    report(
      describeHint(reply, described),
      best.length > 0 && button("Play the hint", () => game.play(best[0])),
    );
  }

  async function verify() {
    /** @type {Verdict | null} */
    const reply = await client.request(verifyCall(game), "Checking your moves…");
    if (!reply?.solved) return;
    const text = "The server replayed your moves. Solve shows whether there is a shorter way.";
    report({ tone: "good", title: `Solved in ${counted(reply.length, "move")}`, badge: "Verified", text });
  }

  byId("solve", HTMLButtonElement).addEventListener("click", solve);
  byId("hint", HTMLButtonElement).addEventListener("click", hint);
  byId("options", HTMLElement).addEventListener("change", () =>
    client.curl.show(solveCall(game, solveOptions())),
  );
  game.on("puzzle", () => {
    client.cancel();
    invite();
  });
  game.on("position", () => {
    if (!hinting) return;
    hinting = false;
    client.cancel();
    invite();
  });
  game.on("played", () => {
    client.cancel();
    report({ tone: "plain", title: "Your turn", text: "Keep going, or ask for a hint." });
    if (game.isSolved && game.position <= LONGEST_VERIFIED) void verify();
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
