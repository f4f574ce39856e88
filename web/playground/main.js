/** Starts the playground, and keeps its puzzle in the URL. */

import { connectBoards } from "./boards.js";
import { CLASSICS } from "./classics.js";
import { Client } from "./client.js";
import { Game } from "./game.js";
import { fromFragment, toFragment } from "./link.js";
import { connectMoveList } from "./move-list.js";
import { connectPlayer } from "./player.js";
import { connectRuleMenus } from "./rule-menus.js";
import { connectSolver } from "./solver.js";
import { connectClassics, connectGoals, connectPaste, connectScramble } from "./sources.js";
import { report } from "./status.js";

const game = new Game(CLASSICS[0].puzzle);
const client = new Client();

function openLink() {
  const linked = fromFragment(location.hash);
  const isDamaged = location.hash !== "" && linked === null;
  const { puzzle, metric } = linked ?? game;
  history.replaceState(null, "", toFragment(puzzle, metric));
  game.load(puzzle, metric);
  if (isDamaged) report({ tone: "bad", title: "That link is damaged", text: "It may have been cut short." });
}

connectBoards(game);
connectSolver(game, client, connectPlayer(game));
connectMoveList(game);
connectRuleMenus(game);
connectClassics(game);
connectScramble(game, client);
connectPaste(game, client);
connectGoals(game, client);

game.on("puzzle", () => {
  // Each puzzle is an entry in the history, so the browser's Back button undoes an edit.
  const link = new URL(toFragment(game.puzzle, game.metric), location.href).href;
  if (link !== location.href) history.pushState(null, "", link);
});
addEventListener("hashchange", openLink);
openLink();
