/** Runs one request at a time for the board on screen, and shows its curl command, its progress and its failure. */

import { CurlBox } from "./curl.js";
import { button, byId } from "./dom.js";
import { exchange } from "./exchange.js";
import { dismiss, report } from "./status.js";
import { describeProblem } from "./wording.js";

/** @import { Call } from "./api.js" */
/** @import { Progress } from "./protocol.js" */

/** Most answers come sooner, and a flash of "Solving" would only distract. */
const PATIENCE_MS = 150;

/**
 * What follows a search's progress.
 * @typedef {object} Watcher
 * @property {(progress: Progress) => void} show
 * @property {Node[]} controls Shown while it runs, in place of Stop.
 */

export class Client {
  curl = new CurlBox();
  #running = new AbortController();
  #game;
  #player;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./player.js").Player} player
   */
  constructor(game, player) {
    this.#game = game;
    this.#player = player;
    byId("curl", HTMLElement).append(this.curl.root);
    // Dropping a request also stops its search on the server.
    game.on("position", () => this.#running.abort());
  }

  /**
   * @template Reply
   * @param {Call} call
   * @param {string} activity What to say while it runs.
   * @param {Watcher} [watcher]
   * @returns {Promise<Reply | null>} Null when it failed or was cancelled.
   */
  async request(call, activity, watcher) {
    this.#running.abort();
    this.#player.pause();
    const running = (this.#running = new AbortController());
    const { signal } = running;
    const controls = watcher?.controls ?? [button("Stop", () => this.stop())];
    const notice = setTimeout(() => report({ tone: "busy", title: activity }, ...controls), PATIENCE_MS);
    signal.addEventListener("abort", () => clearTimeout(notice));
    const { reply, problem } = await exchange(call, signal, watcher?.show);
    if (signal.aborted) return null;
    // Whatever was sent to overtake it comes too late.
    running.abort();
    this.curl.show(call);
    if (problem) report(describeProblem(problem, this.#game.puzzle));
    else dismiss();
    return reply ?? null;
  }

  stop() {
    this.#running.abort();
    report({ tone: "plain", title: "Stopped" });
  }

  /**
   * Sends a request beside the one in flight, and drops that one once this is answered.
   * @template Reply
   * @param {Call} call
   * @returns {Promise<Reply | null>} Null when it failed, which leaves the other running, or was cancelled.
   */
  async overtake(call) {
    const running = this.#running;
    const { reply } = await exchange(call, running.signal);
    if (!reply) return null;
    running.abort();
    dismiss();
    return reply;
  }
}
