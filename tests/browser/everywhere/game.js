/** A game in progress: what keeps it, what the page says of it, and its hints. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { ordered, solve } from "../site.js";

const NEAR = "#start=1,2,3/.,4,5&goal=1,2,3/4,5,.&time=60000";
/** The founding puzzle after D goes left and B down. */
const PLAYED = "A,.,C/D,B,E/F,G,H";

export function testGame(playground) {
  test("a game outlasts a tap on the goal, the editor, a reload and another puzzle", async (t) => {
    const site = await playground(t);
    const isKept = async () =>
      assert.deepEqual([await site.board(), await site.counter()], [PLAYED, "2 / 2"]);
    await site.keys("ArrowLeft", "ArrowDown");
    await site.cell("Goal", 6).click();
    assert.equal(await site.goal(), "*,*,*/*,*,*/*,G,F");
    await isKept();
    await site.press("Edit");
    assert.equal(await site.board(), "A,B,C/.,D,E/F,G,H");
    await site.press("Edit");
    await isKept();
    await site.reload();
    await isKept();
    await site.pick("Klotski");
    await site.reload();
    await site.travel(-1);
    await isKept();
    await site.press("Scramble");
    await site.sees("Scrambled");
    await site.press("Back to my game (2 moves)");
    await isKept();
    assert.ok(await site.page.locator("#way-back").isHidden());
  });

  test("Solve finishes from the board on screen, and the game can be taken up again", async (t) => {
    const site = await playground(t, { fragment: NEAR });
    await site.keys("ArrowDown");
    assert.deepEqual((await site.sent("Solve", "solve")).start.join("/"), ".,2,3/1,4,5");
    await site.sees(/^3 more moves.*4 moves in all. No shorter ending/);
    assert.deepEqual(await site.moves(), ["1 ↓", "1 ↑", "4 ←", "5 ←"]);
    await site.press("Go to the end");
    assert.deepEqual((await site.sent("Solve", "solve")).start.join("/"), ".,2,3/1,4,5");
    await site.press("Back to my game (1 move)");
    assert.deepEqual(
      [await site.board(), await site.moves(), await site.answer()],
      [".,2,3/1,4,5", ["1 ↓"], ""],
    );

    await site.keys("ArrowUp", "ArrowLeft", "ArrowLeft");
    await site.sees(/Solved in 4 moves.*Verified/);
    await solve(site, /^2 movesProven shortest/);
    await site.press("Back to my game (4 moves)");
    assert.match(await site.news(), /^Solved in 4 moves/);
  });

  test("the status follows the board, with or without the server", async (t) => {
    const site = await playground(t, { fragment: NEAR });
    await site.page.route("**/verify", (route) => route.abort());
    const steps = [
      [() => site.keys("ArrowLeft"), /^Your turn/],
      [() => site.keys("ArrowLeft"), /^Solved in 2 moves/],
      [() => site.press("Step back"), /^Your turn/],
      [() => site.press("Go to the start"), /^Ready/],
      [() => site.press("Go to the end"), /^Solved in 2 moves/],
    ];
    for (const [step, expected] of steps) {
      await step();
      assert.match(await site.news(), expected);
    }
  });

  test("a game too long to verify is still solved", async (t) => {
    const board = ordered(31);
    const reversed = board
      .split("/")
      .map((row) => row.split(",").reverse())
      .reverse()
      .join("/");
    const site = await playground(t, { fragment: `#start=${reversed}&goal=${board}&time=60000` });
    // Buttons by their ids, since finding a role among so many cells is slow.
    await site.page.locator("#solve").click();
    await site.page.getByText("Take the best so far").click();
    await site.page.locator("#last").click();
    await site.page.locator("#back").click();
    // The blank is beside its corner or above it, so one of these finishes and the other does nothing.
    await site.keys("ArrowLeft", "ArrowUp");
    const [, moves] = /^Solved in ([\d,]+) moves/.exec(await site.news());
    assert.ok(Number(moves.replace(",", "")) > 20_000);
  });

  test("a hint leaves the solver's answer, which goes when the player leaves its line", async (t) => {
    const site = await playground(t, { fragment: "#start=.,3/2,1&goal=1,2/3,.&time=60000&count=yes" });
    await solve(site, "There are 2 shortest solutions");
    for (const solution of ["Solution 2", "Solution 1"]) {
      await site.page.getByLabel("Solution to show").selectOption(solution);
      await site.press("Go to the start");
      await site.press("Hint");
      await site.press("Play the hint");
      assert.match(await site.answer(), /^6 moves/);
      assert.equal(await site.counter(), "1 / 6");
    }
    await site.cell("Board", 0).click();
    assert.equal(await site.answer(), "");
    assert.match(await site.news(), /^Your turn/);
  });

  test("hints and moves take a key or two, wherever the focus is", async (t) => {
    const site = await playground(t, { fragment: "#start=.,1,2,3,4&goal=1,2,3,4,.&time=60000" });
    await site.keys("h");
    await site.sees("Slide 1 left");
    await site.keys("h");
    await site.page.locator("#hint").press("Enter");
    await site.sees("Slide 2 left");
    await site.keys("Tab", "Enter", "Enter");
    await site.sees("Slide 3 left");
    await site.keys("ArrowLeft");
    assert.equal(await site.board(), "1,2,3,.,4");

    await site.page.getByLabel("Scramble's seed").focus();
    await site.keys("h", "ArrowLeft");
    assert.deepEqual(
      [await site.board(), await site.page.getByLabel("Scramble's seed").inputValue()],
      ["1,2,3,.,4", "h"],
    );

    await site.pick("The hardest Rush Hour");
    await site.page.locator("#hint").press("Enter");
    await site.sees("51 moves away");
    await site.keys("ArrowUp", "Enter", "h");
    await site.sees("50 moves away");
  });

  test("a hint is asked with the last one's plan, or with the solver's moves ahead", async (t) => {
    const goals = { "one blank": "1,2,3/4,5,6/7,8,.", "two blanks": "1,2,3/4,5,6/7,.,." };
    const site = await playground(t);
    const url = site.page.url();
    /** Whether the server finds that `known` solves the board in so many moves. */
    async function assertKnown({ start, goal, metric, known }, length) {
      const body = JSON.stringify({ start, goal, metric, moves: known });
      const verdict = await (await fetch(new URL("verify", url), { method: "POST", body })).json();
      assert.deepEqual([verdict.solved, verdict.length], [true, length], body);
    }
    for (const [blanks, metric] of [
      ["one blank", "single"],
      ["two blanks", "multi"],
      ["two blanks", "piece"],
    ]) {
      const goal = goals[blanks];
      await site.page.goto(
        new URL(`#start=${[...goal].reverse().join("")}&goal=${goal}&time=60000&metric=${metric}`, url).href,
      );
      await site.keys("h");
      await site.sees("moves away");
      const left = Number(/is (\d+) moves/.exec(await site.news())[1]) - 1;
      await site.keys("h");
      await assertKnown(await site.sent("Hint", "hint"), left);
      await site.press("Solve");
      await site.sees("more moves");
      await site.press("Go to the start");
      await assertKnown(await site.sent("Hint", "hint"), left + 1);
    }
  });
}
