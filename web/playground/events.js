/** Reads server-sent events from a response. `EventSource` cannot send a POST. */

/**
 * The server ends each line with a line feed, and puts each event's data on one line.
 * @param {Response} response
 * @returns {AsyncGenerator<{name: string, data: string}>}
 */
export async function* readEvents(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [name, unfinished] = ["", ""];
  for (let read; (read = await reader?.read())?.value !== undefined;) {
    const lines = String(read?.value).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      if (line.startsWith("data: ")) yield { name, data: line.slice("data: ".length) };
    }
  }
}
