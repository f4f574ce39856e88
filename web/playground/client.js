/** Runs one request at a time, and shows its curl command, its progress and its failure. */

import { send } from "./api.js";
import { CurlBox } from "./curl.js";
import { button, byId } from "./dom.js";
import { readEvents } from "./events.js";
import { report } from "./status.js";

/** @import { Call } from "./api.js" */
/** @import { Progress } from "./protocol.js" */
/** @import { Message } from "./status.js" */

/** Most answers come sooner, and a flash of "Solving" would only distract. */
const PATIENCE_MS = 150;

/**
 * What follows a search's progress.
 * @typedef {object} Watcher
 * @property {(progress: Progress) => void} show
 * @property {Node[]} controls Shown while it runs, in place of Stop.
 */

const EVENTS = "text/event-stream";

export class Client {
  curl = new CurlBox();
  #running = new AbortController();

  constructor() {
    byId("curl", HTMLElement).append(this.curl.root);
  }

  /** Drops the request in flight, which also stops its search on the server. */
  cancel() {
    this.#running.abort();
  }

  /**
   * @template Reply
   * @param {Call} call
   * @param {string} activity What to say while it runs.
   * @param {(message: Message) => void} fail
   * @param {Watcher} [watcher]
   * @returns {Promise<Reply | null>} Null when it failed or was cancelled.
   */
  async request(call, activity, fail = report, watcher = undefined) {
    this.cancel();
    const running = (this.#running = new AbortController());
    const { signal } = running;
    const controls = watcher?.controls ?? [button("Stop", () => this.stop())];
    const notice = setTimeout(() => report({ tone: "busy", title: activity }, ...controls), PATIENCE_MS);
    signal.addEventListener("abort", () => clearTimeout(notice));
    try {
      const response = await send(watcher ? { ...call, accept: EVENTS } : call, signal);
      const { ok, reply } = await read(response, watcher);
      signal.throwIfAborted();
      if (ok) return reply;
      fail({ tone: "bad", title: reply.title ?? `Error ${response.status}`, text: reply.detail });
    } catch {
      const text = "Check that it is running, then try again.";
      if (!signal.aborted) fail({ tone: "bad", title: "The server did not answer", text });
    } finally {
      clearTimeout(notice);
      if (!signal.aborted) this.curl.show(call);
      // Whatever was sent to overtake it comes too late.
      running.abort();
    }
    return null;
  }

  stop() {
    this.cancel();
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
    const response = await send(call, running.signal).catch(() => null);
    const reply = response?.ok ? await response.json().catch(() => null) : null;
    if (!reply || running.signal.aborted) return null;
    running.abort();
    return reply;
  }
}

/**
 * @param {Response} response
 * @param {Watcher} [watcher]
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
async function read(response, watcher) {
  // A proxy's error page is not JSON.
  if (!response.ok) return { ok: false, reply: await response.json().catch(() => ({})) };
  if (!watcher) return { ok: true, reply: await response.json() };
  for await (const { name, data } of readEvents(response)) {
    if (name !== "progress") return { ok: name === "result", reply: JSON.parse(data) };
    watcher.show(JSON.parse(data));
  }
  throw new Error("The events broke off");
}
