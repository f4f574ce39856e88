/** Runs one request at a time, and shows its curl command, its progress and its failure. */

import { send } from "../common/api.js";
import { CurlBox } from "../common/curl.js";
import { button, byId } from "../common/dom.js";
import { report } from "./status.js";

/** @import { Call } from "../common/api.js" */
/** @import { Message } from "./status.js" */

/** Most answers come sooner, and a flash of "Solving" would only distract. */
const PATIENCE_MS = 150;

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
   * @returns {Promise<Reply | null>} Null when it failed or was cancelled.
   */
  async request(call, activity, fail = report) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    const stop = button("Stop", () => {
      this.cancel();
      report({ tone: "plain", title: "Stopped" });
    });
    const notice = setTimeout(() => report({ tone: "busy", title: activity }, stop), PATIENCE_MS);
    signal.addEventListener("abort", () => clearTimeout(notice));
    try {
      const response = await send(call, signal);
      if (response.ok) return await response.json();
      // A proxy's error page is not JSON.
      const problem = await response.json().catch(() => ({}));
      signal.throwIfAborted();
      fail({ tone: "bad", title: problem.title ?? `Error ${response.status}`, text: problem.detail });
    } catch {
      const text = "Check that it is running, then try again.";
      if (!signal.aborted) fail({ tone: "bad", title: "The server did not answer", text });
    } finally {
      clearTimeout(notice);
      if (!signal.aborted) this.curl.show(call);
    }
    return null;
  }
}
