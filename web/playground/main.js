/** Starts the playground. */

import { connectAddress } from "./address.js";
import { connectBoards } from "./boards.js";
import { CLASSICS } from "./classics.js";
import { Client } from "./client.js";
import { connectCommentary } from "./commentary.js";
import { Game } from "./game.js";
import { connectHints } from "./hints.js";
import { connectHistogram } from "./histogram.js";
import { connectMoveList } from "./move-list.js";
import { fillTimeMenu } from "./options.js";
import { connectPaste } from "./paste.js";
import { Plans } from "./plans.js";
import { connectPlayer } from "./player.js";
import { connectRuleMenus } from "./rule-menus.js";
import { SavedGames } from "./saved-games.js";
import { connectScramble } from "./scramble.js";
import { connectSolver } from "./solver.js";
import { connectClassics, connectGoals } from "./sources.js";
import { connectWayBack } from "./way-back.js";

const game = new Game(CLASSICS[0].puzzle);
const player = connectPlayer(game);
const client = new Client(game, player);
const plans = new Plans(game);
const saved = new SavedGames();

fillTimeMenu();
connectBoards(game, player);
connectCommentary(game, client.curl);
connectSolver(game, client, player, plans);
connectHints(game, client, plans);
connectMoveList(game, player);
connectWayBack(game, saved);
connectRuleMenus(game);
connectClassics(game);
connectHistogram(game, client, connectScramble(game, client));
connectPaste(game);
connectGoals(game, client);
// Last, so that everything above sees the first puzzle.
connectAddress(game, saved);
