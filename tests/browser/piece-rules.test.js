import assert from "node:assert/strict";
import { test } from "node:test";
import { unusedLabel } from "../../web/playground/edits.js";
import { Game } from "../../web/playground/game.js";
import { DamagedLink, fromFragment, toFragment } from "../../web/playground/link.js";
import {
  emptied,
  erase,
  grow,
  put,
  rename,
  toggleBlank,
  toggleWall,
} from "../../web/playground/piece-edits.js";
import { cellsOf, piecesOf, routes, shapeOf } from "../../web/playground/pieces.js";
import { BLANK, WALL, isNamed } from "../../web/playground/rules.js";
import { picker } from "./picker.js";

function assertSound({ width, start, goal, pieces }, story) {
  const touch = (a, b) =>
    Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width)) === 1;
  for (const label of new Set([...start, ...goal].filter(isNamed))) {
    const [cells, place] = [cellsOf(start, label), cellsOf(goal, label)];
    const joined = new Set(cells.slice(0, 1));
    for (const cell of joined)
      cells.filter((other) => touch(cell, other)).forEach((other) => joined.add(other));
    assert.equal(joined.size, cells.length, story);
    if (place.length > 0) assert.deepEqual(shapeOf(place, width), shapeOf(cells, width), story);
    const isBar = [0, 1].some((axis) => shapeOf(cells, width).every((offset) => offset[axis] === 0));
    assert.ok(pieces === "blocks" || isBar, story);
  }
  assert.deepEqual(cellsOf(goal, WALL), cellsOf(start, WALL), story);
  assert.ok(cellsOf(goal, BLANK).length <= cellsOf(start, BLANK).length, story);
}

test("any run of edits leaves whole pieces on both boards, and a link that reads back", () => {
  for (let seed = 1; seed <= 200; seed += 1) {
    const pick = picker(seed);
    let puzzle = emptied(
      { pieces: pick(["blocks", "cars"]), match: pick(["label", "shape"]) },
      pick([3, 4]),
      3,
    );
    for (let step = 0; step < 60; step += 1) {
      const cells = [...puzzle.start.keys()];
      const [side, cell, other] = [pick(["start", "goal"]), pick(cells), pick(cells)];
      const label = isNamed(puzzle.start[other]) ? puzzle.start[other] : unusedLabel(puzzle.start, true);
      const growing = () => grow(puzzle, label, cell);
      const edit = pick([
        ...Array(6).fill(growing),
        () => isNamed(puzzle.start[other]) && put(puzzle, { side: "start", cell: other }, side, cell),
        () => isNamed(puzzle.goal[other]) && put(puzzle, { side: "goal", cell: other }, side, cell),
        () => rename(puzzle, label, pick(["A", "a/b,&#%"])),
        () => erase(puzzle, side, cell),
        () => toggleBlank(puzzle, side, cell),
        () => toggleWall(puzzle, cell),
      ]);
      const edited = edit() || puzzle;
      assertSound(edited, JSON.stringify({ puzzle, edited }));
      const setup = { puzzle: edited, metric: "piece", origin: puzzle.start };
      assert.deepEqual(fromFragment(toFragment(setup)), { ...setup, choices: {} });
      puzzle = edited;
    }
  }
});

test("a game's line of moves replays to its board, however they were split and joined", () => {
  const boards = {
    "A,A,.,./A,.,B,./.,C,B,./.,.,.,%23": "&pieces=blocks",
    "A,A,.,./.,.,B,./.,.,B,./C,C,.,.": "&pieces=cars",
    "A,.,B/.,.,./A,%23,.": "",
  };
  for (const [board, pieces] of Object.entries(boards)) {
    for (const metric of ["single", "straight", "piece"]) {
      const { puzzle } = fromFragment(`#start=${board}&goal=${board}${pieces}`);
      const [game, pick] = [new Game(puzzle), picker(7)];
      game.load(puzzle, metric);
      for (let step = 0; step < 100; step += 1) {
        const piece = pick(piecesOf(game.board, puzzle));
        const { path } = pick(routes(game.board, puzzle, piece, metric));
        if (path.length > 0) game.play({ from: piece[0], path, count: 1 });
        const reached = [...game.board];
        game.seek(0);
        assert.deepEqual(game.board, puzzle.start);
        game.seek(Infinity);
        assert.deepEqual(game.board, reached);
      }
      assert.ok(game.moves.length > 10);
      const isOneMove = { single: (path) => path.length === 1, straight: (path) => new Set(path).size === 1 }[
        metric
      ];
      if (isOneMove) assert.ok(game.moves.every(({ path }) => isOneMove(path)));
    }
  }
});

test("a link without a kind of piece is of tiles, and one without a metric has its pieces' own", () => {
  const read = (rules) => {
    const linked = fromFragment(`#start=A,A,.&goal=.,A,A${rules}`);
    return [linked.puzzle.pieces, linked.puzzle.match, linked.metric].join();
  };
  assert.equal(read(""), "tiles,label,single");
  assert.equal(read("&metric=multi"), "tiles,label,multi");
  assert.equal(read("&pieces=blocks&match=shape"), "blocks,shape,piece");
  assert.equal(read("&pieces=cars"), "cars,label,straight");
  assert.throws(() => read("&pieces=cars&metric=multi"), DamagedLink);
});
