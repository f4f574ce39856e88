/** Keeps the status true to the board on screen, and has the server check a game that the user finished. */

import { exchange } from "./exchange.js";
import { findFault } from "./faults.js";
import { verifyCall } from "./protocol.js";
import { stand } from "./status.js";
import { counted } from "./wording.js";

/** @import { Verdict } from "./protocol.js" */
/** @import { Message } from "./status.js" */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./curl.js").CurlBox} curl
 */
export function connectCommentary(game, curl) {
  let checking = new AbortController();

  /** @returns {Message | null} */
  function describe() {
    const { position, puzzle, answer, own, isSolved } = game;
    if (isSolved && position > 0 && (!answer || position <= own)) return solved();
    if (answer) return null;
    const fault = findFault({ ...puzzle, start: game.board });
    if (fault) return fault;
    if (isSolved) {
      const text = "The start meets the goal. Scramble it, or edit either board.";
      return { tone: "plain", title: "Nothing to solve yet", text };
    }
    if (position > 0) return { tone: "plain", title: "Your turn", text: "Keep going, or ask for a hint." };
    const text = `Slide the ${puzzle.pieces} yourself, or let the solver find the way.`;
    return { tone: "plain", title: "Ready", text };
  }

  /** @returns {Message} */
  function solved() {
    const text = "Solve shows whether there is a shorter way.";
    return { tone: "good", title: `Solved in ${counted(game.position, "move")}`, text };
  }

  /** The board is solved whatever the server says, so a failure passes in silence. */
  async function verify() {
    const call = verifyCall(game);
    if (!call) return;
    checking = new AbortController();
    /** @type {{reply?: Verdict}} */
    const { reply } = await exchange(call, checking.signal);
    if (!reply?.solved) return;
    curl.show(call);
    stand({ ...solved(), badge: "Verified", footnote: "The server replayed your moves." });
  }

  game.on("position", () => {
    checking.abort();
    stand(describe());
  });
  game.on("played", () => game.isSolved && void verify());
}
