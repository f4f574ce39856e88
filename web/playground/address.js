/**
 * Keeps the puzzle and the options in the URL. Each puzzle is an entry in the history, with a game of its own,
 * so the browser's Back button undoes an edit, and a reload loses nothing.
 */

import { DamagedLink, fromFragment, toFragment } from "./link.js";
import { choices, onChoice, setChoices } from "./options.js";
import { report } from "./status.js";

/**
 * Opens the link that the page came with.
 * @param {import("./game.js").Game} game
 * @param {import("./saved-games.js").SavedGames} saved
 */
export function connectAddress(game, saved) {
  /** The name of this entry's game. Null on a damaged link, which stays for the user to mend. @type {string | null} */
  let entry = null;
  const link = () => new URL(toFragment(game, choices()), location.href).href;
  const newName = () => String(Math.random());
  let isOpening = false;

  function addEntry() {
    history.pushState((entry = newName()), "", link());
    save();
  }

  function save() {
    if (entry !== null) saved.set(entry, game.snapshot);
  }

  function open() {
    entry = null;
    isOpening = true;
    try {
      const linked = location.hash === "" ? { ...game.snapshot, choices: {} } : fromFragment(location.hash);
      const kept = saved.get(history.state);
      setChoices(linked.choices);
      if (kept) game.restore(kept);
      else game.begin(linked.puzzle, linked);
      history.replaceState((entry = history.state ?? newName()), "", link());
    } catch (error) {
      if (!(error instanceof DamagedLink)) throw error;
      game.load(game.puzzle);
      const footnote = "It may have been cut short. It is still in the address bar, to be mended.";
      report({ tone: "bad", title: "That link is damaged", text: error.message, footnote });
    } finally {
      isOpening = false;
    }
  }

  game.on("puzzle", () => !isOpening && link() !== location.href && addEntry());
  game.on("position", save);
  game.on("played", () => entry === null && addEntry());
  onChoice(() => (entry === null ? addEntry() : history.replaceState(entry, "", link())));
  addEventListener("popstate", open);
  open();
}
