/** The Markdown that the descriptions use: paragraphs, lists, fenced code, `code` and **bold**. */

import { element } from "../common/dom.js";

/** @param {string | undefined} text */
export function markdown(text) {
  if (!text) return null;
  const blocks = text.split(/^```.*$/m).flatMap((part, index) => {
    if (index % 2 === 1) return element("pre", { tabindex: "0" }, part.trim());
    return part.split(/\n\s*\n/).flatMap((block) => prose(block.trim()));
  });
  return element("div", { class: "prose" }, ...blocks);
}

/**
 * A paragraph, a list, or a paragraph that leads into a list.
 * @param {string} block
 * @returns {HTMLElement[]}
 */
function prose(block) {
  const [lead, ...items] = block.split(/^[-*] /m);
  const list = items.map((item) => element("li", {}, ...inline(item)));
  return [
    ...(lead ? [element("p", {}, ...inline(lead))] : []),
    ...(list.length ? [element("ul", {}, ...list)] : []),
  ];
}

/** @param {string} text */
export function inline(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`")
      ? element("code", {}, part.slice(1, -1))
      : element("strong", {}, part.slice(2, -2));
  });
}
