/** JSON laid out for reading: a board's row stays on one line. */

const INDENT = "  ";

/**
 * Breaks a list or an object into lines only when it is longer than `width`.
 * @param {unknown} value
 * @param {number} width
 * @param {string} margin
 * @returns {string}
 */
export function formatJson(value, width, margin = "") {
  if (!isNested(value)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(
    ([name, item]) => (isList ? "" : `${JSON.stringify(name)}: `) + formatJson(item, width, margin + INDENT),
  );
  const [open, close] = isList ? "[]" : "{}";
  const line = `${open}${items.join(", ")}${close}`;
  if (margin.length + line.length <= width || (isList && !value.some(isNested))) return line;
  return `${open}\n${items.map((item) => margin + INDENT + item).join(",\n")}\n${margin}${close}`;
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isNested(value) {
  return typeof value === "object" && value !== null;
}
