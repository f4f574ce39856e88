/** One call to the server, to its reply or to the problem that kept it from having one. */

import { send } from "./api.js";
import { readEvents } from "./events.js";

/** @import { Problem, Progress } from "./protocol.js" */

const EVENTS = "text/event-stream";

/**
 * @template Reply
 * @param {import("./api.js").Call} call
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [watch]
 * @returns {Promise<{reply?: Reply, problem?: Problem}>} Neither, when it was cancelled.
 */
export async function exchange(call, signal, watch) {
  try {
    const outcome = await read(await send(watch ? { ...call, accept: EVENTS } : call, signal), watch);
    return signal.aborted ? {} : outcome;
  } catch {
    return signal.aborted ? {} : { problem: {} };
  }
}

/**
 * @param {Response} response
 * @param {(progress: Progress) => void} [watch]
 */
async function read(response, watch) {
  if (!response.ok) {
    // A proxy's error page is not JSON.
    return { problem: { ...(await response.json().catch(() => ({}))), status: response.status } };
  }
  if (!watch) return { reply: await response.json() };
  for await (const { name, data } of readEvents(response)) {
    if (name === "progress") watch(JSON.parse(data));
    else return name === "result" ? { reply: JSON.parse(data) } : { problem: JSON.parse(data) };
  }
  throw new Error("The events broke off");
}
