/** Deals a new start for the goal on screen. */

import { button, byId } from "./dom.js";
import { choose, scrambleOptions } from "./options.js";
import { scrambleCall } from "./protocol.js";
import { report, reveal } from "./status.js";
import { counted, describeWarnings } from "./wording.js";

/** @import { Game } from "./game.js" */
/** @import { Rows, Scramble } from "./protocol.js" */

/**
 * @param {Game} game
 * @param {import("./client.js").Client} client
 * @returns {() => Promise<void>} Scrambles.
 */
export function connectScramble(game, client) {
  async function scramble() {
    const options = scrambleOptions();
    if (!options) return;
    /** @type {Scramble | null} */
    const reply = await client.request(scrambleCall(game, options), "Scrambling…");
    if (!reply) return;
    if (reply.status === "timeout") return reportTimeout(options.deal !== undefined);
    const repeatable = scrambleCall(game, { ...options, seed: reply.seed });
    beginFrom(game, reply.start);
    client.curl.show(repeatable);
    const text = reply.distance === null ? "It can be solved." : `Par is ${counted(reply.distance, "move")}.`;
    const footnote = `Seed: ${reply.seed}`;
    report({ tone: "plain", title: "Scrambled", text, footnote, ...describeWarnings(reply, game.puzzle) });
  }

  /**
   * The quick kind is never dealt unasked, or a seed's start would depend on how busy the server is.
   * @param {boolean} wasTypical
   */
  function reportTimeout(wasTypical) {
    const advice = "Allow more time, or ask for a lower par.";
    const text = wasTypical
      ? `A typical start takes a proof of its par. ${advice} A quick one is easier to play.`
      : advice;
    const quick = button("Deal a quick one", () => {
      choose({ deal: "direct" });
      void scramble();
    });
    report({ tone: "unsure", title: "No scramble yet", text }, wasTypical && quick);
    reveal();
  }

  byId("scramble", HTMLButtonElement).addEventListener("click", scramble);
  return scramble;
}

/**
 * Begins a game from a start that the server dealt.
 * @param {Game} game
 * @param {Rows} start
 */
export function beginFrom(game, start) {
  const { puzzle, origin } = game;
  game.begin(
    { ...puzzle, start: start.flat().map(String) },
    { origin: puzzle.pieces === "tiles" ? null : (origin ?? puzzle.start) },
  );
}
