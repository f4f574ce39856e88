/** The panel that sends an operation's examples, or the reader's own request, to this server. */

import { send } from "../common/api.js";
import { CurlBox } from "../common/curl.js";
import { button, element, fill } from "../common/dom.js";
import { formatJson } from "../common/json.js";

const LINE_WIDTH = 44;
const LONGEST_REPLY_SHOWN = 100_000;
const TALLEST_EDITOR_ROWS = 14;

/**
 * @param {string} path
 * @param {{summary: string, value: unknown}[] | null} examples Null for an operation without a body.
 */
export function runner(path, examples) {
  const editor = element("textarea", {
    "aria-label": `Body for ${path}`,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const menu = element("select", { "aria-label": `Example for ${path}` });
  const verdict = element("span", { role: "status" });
  const reply = element("div");
  const curl = new CurlBox();
  const call = () => ({ route: `.${path}`, body: examples ? editor.value : undefined });
  let running = new AbortController();

  function showExample() {
    editor.value = formatJson(examples?.at(menu.selectedIndex)?.value ?? {}, LINE_WIDTH);
    editor.rows = Math.min(editor.value.split("\n").length + 1, TALLEST_EDITOR_ROWS);
    curl.show(call());
  }

  async function run() {
    running.abort();
    const { signal } = (running = new AbortController());
    fill(verdict, element("span", { class: "muted" }, "Waiting…"));
    try {
      const response = await send(call(), signal);
      const text = await readable(response);
      fill(verdict, badge(`${response.status} ${response.statusText}`, response.ok));
      fill(reply, element("pre", { tabindex: "0", role: "group", "aria-label": `Reply from ${path}` }, text));
    } catch {
      if (!signal.aborted) fill(verdict, badge("The server did not answer", false));
    }
    curl.show(call());
  }

  fill(menu, ...(examples ?? []).map(({ summary }) => element("option", {}, summary)));
  menu.addEventListener("change", showExample);
  editor.addEventListener("input", () => curl.show(call()));
  showExample();
  const sendButton = button("Send", run, { class: "primary", "aria-label": `Send to ${path}` });
  return element(
    "div",
    { class: "runner" },
    menu.length > 1 && menu,
    examples && editor,
    element("div", { class: "row" }, sendButton, verdict),
    reply,
    curl.root,
  );
}

/**
 * @param {string} text
 * @param {boolean} isGood
 */
export function badge(text, isGood) {
  return element("span", { class: "badge", "data-tone": isGood ? "good" : "bad" }, text);
}

/** @param {Response} response */
async function readable(response) {
  const text = await response.text();
  if (text.length > LONGEST_REPLY_SHOWN)
    return `${text.slice(0, LONGEST_REPLY_SHOWN)}\n… (${text.length} characters in all)`;
  return response.headers.get("Content-Type")?.includes("json")
    ? formatJson(JSON.parse(text), LINE_WIDTH)
    : text;
}
