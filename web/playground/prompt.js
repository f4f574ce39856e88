/** A modal dialog that asks for one line of text. */

import { button, element } from "./dom.js";

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.label
 * @param {string} question.help
 * @param {Record<string, string>} question.input The attributes of the text box.
 * @returns {Promise<string | null>} Null when cancelled.
 */
export function ask({ title, label, help, input }) {
  const box = element("input", { autocomplete: "off", "aria-describedby": "prompt-help", ...input });
  const dialog = element("dialog", { "aria-label": title });
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(
    element(
      "form",
      { method: "dialog" },
      element("h2", {}, title),
      element("label", { class: "field" }, label, box),
      element("p", { id: "prompt-help", class: "muted" }, help),
      element(
        "div",
        { class: "foot row end" },
        cancel,
        element("button", { class: "primary", value: "ok" }, "OK"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  box.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "ok" ? box.value : null);
    });
  });
}
