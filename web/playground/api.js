/** Calls to the server that sent this page, with its API key if it wants one. */

import { ask } from "./prompt.js";
import { recall, store } from "./storage.js";

/**
 * A GET, or a POST when it has a body. The route is relative, so the pages work under any path prefix.
 * @typedef {{route: string, body?: string, accept?: string}} Call
 */

const KEY_ITEM = "api-key";
export const UNAUTHORIZED = 401;

let key = recall(KEY_ITEM);
let refused = false;

export function needsKey() {
  return refused || key !== null;
}

/** @param {Call} call */
export function address({ route }) {
  return new URL(route, document.baseURI).href;
}

/**
 * Asks for a key after each refusal, until one is accepted or the user gives up.
 * @param {Call} call
 * @param {AbortSignal | null} signal
 * @returns {Promise<Response>}
 */
export async function send(call, signal = null) {
  for (;;) {
    const response = await fetch(address(call), {
      ...(call.body !== undefined && { method: "POST", body: call.body }),
      headers: {
        ...(call.body !== undefined && { "Content-Type": "application/json" }),
        ...(call.accept !== undefined && { Accept: call.accept }),
        ...(key !== null && { Authorization: `Bearer ${key}` }),
      },
      signal,
    });
    if (response.status !== UNAUTHORIZED) return response;
    refused = true;
    const entered = await askForKey();
    if (entered === null) return response;
    key = entered.trim();
    store(KEY_ITEM, key);
  }
}

function askForKey() {
  return ask({
    title: key === null ? "This server needs an API key" : "That key was refused",
    label: "API key",
    help: "It stays in this tab, and never appears in links or commands.",
    // A header can hold nothing but printable ASCII.
    input: { type: "password", required: "", pattern: "[ -~]+" },
  });
}
