import assert from "node:assert/strict";
import { test } from "node:test";
import { numbered, place, swap, toggle } from "../../web/playground/edits.js";
import { fromFragment, toFragment } from "../../web/playground/link.js";
import { BLANK, WALL, WILDCARD } from "../../web/playground/rules.js";
import { picker } from "./picker.js";

function assertFits({ start, goal }, story) {
  const count = (board, content) => board.filter((cell) => cell === content).length;
  goal.forEach((wanted, cell) => {
    assert.equal(wanted === WALL, start[cell] === WALL, story);
    assert.ok(wanted === WILDCARD || count(goal, wanted) <= count(start, wanted), story);
  });
}

test("any run of edits leaves a goal that fits the start, and a link that reads back", () => {
  for (let seed = 1; seed <= 300; seed += 1) {
    const pick = picker(seed);
    let puzzle = numbered(pick([2, 3]), pick([1, 2, 3]));
    for (let step = 0; step < 30; step += 1) {
      const [side, cells] = [pick(["start", "goal"]), [...puzzle.start.keys()]];
      const edited = pick([
        () => swap(puzzle, side, pick(cells), pick(cells)),
        () => toggle(puzzle, "start", pick(cells), pick([BLANK, WALL])),
        () => toggle(puzzle, "goal", pick(cells), pick([BLANK, WALL, WILDCARD])),
        () => place(puzzle, "start", pick(cells), pick(["1", "A", "a/b,&#%", WILDCARD])),
        () => place(puzzle, "goal", pick(cells), pick(puzzle.start)),
      ])();
      assertFits(edited, JSON.stringify({ puzzle, edited }));
      const setup = { puzzle: edited, metric: "multi", origin: null };
      const choices = { seed: pick(["a&b=c #%", "2030-01-01"]), par: "9" };
      assert.deepEqual(fromFragment(toFragment(setup, choices)), { ...setup, choices });
      puzzle = edited;
    }
  }
});
