/** Asks the user for a label, and reads it as the server would. */

import { ask } from "./prompt.js";
import { BLANK, WALL, WILDCARD } from "./rules.js";

/** @type {Record<string, string>} */
const SYNONYMS = { "": BLANK, _: BLANK, "-": BLANK, "-1": BLANK, "?": WILDCARD };
/** @type {Record<string, string>} */
const CAR_SYNONYMS = { ...SYNONYMS, o: BLANK, x: WALL };

/**
 * @param {import("./rules.js").Pieces} pieces
 * @param {{title: string, help: string, value: string}} prompt
 * @returns {Promise<string | null>} A label or a mark, or null if the user gave up.
 */
export async function askLabel(pieces, { title, help, value }) {
  const typed = await ask({
    title,
    label: "Label",
    help,
    input: { value, maxlength: "64", autocapitalize: "off" },
  });
  if (typed === null) return null;
  const [label, synonyms] = [typed.trim().normalize(), pieces === "cars" ? CAR_SYNONYMS : SYNONYMS];
  return Object.hasOwn(synonyms, label) ? synonyms[label] : label;
}
