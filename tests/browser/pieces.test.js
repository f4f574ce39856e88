import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { SCREENS, assertAccessible, startBrowser, startServer } from "./harness.js";
import { openPlayground, runInShell, solve } from "./site.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

const playground = (t, options) => openPlayground(t, browser, server.url, options);
/** The bent block A has to go round the corner, and B is in its way. */
const CORNER =
  "#start=A,A,.,./A,.,.,./%23,%23,B,./%23,%23,.,.&goal=*,*,*,*/*,*,*,*/%23,%23,A,A/%23,%23,A,*&pieces=blocks";
const JAM = "#start=.,.,B,./A,A,B,./.,.,.,./.,.,.,.&goal=*,*,*,*/*,*,A,A/*,*,*,*/*,*,*,*&pieces=cars";

async function example(t, name, options) {
  const site = await playground(t, options);
  await site.page.getByRole("combobox", { name: "Puzzle" }).selectOption(name);
  return site;
}

async function use(site, tool) {
  await site.page.getByRole("radio", { name: tool }).check();
}

/** The cells that the hinted piece's first cell passes through, as the board spells them out. */
function hintedCells(site) {
  return site.grid("Board").evaluate((root) => {
    const names = [...root.querySelectorAll("[role=gridcell]")].map((cell) => cell.ariaLabel);
    const width = root.firstElementChild.children.length;
    const strides = { up: -width, down: width, left: -1, right: 1 };
    const cells = [names.findIndex((name) => name.includes("hint: slide"))];
    for (const [, direction, count] of names[cells[0]].matchAll(/(up|down|left|right) ?(\d*)/g)) {
      cells.push(cells.at(-1) + strides[direction] * Number(count || 1));
    }
    return { cells, end: names.findIndex((name) => name.includes("hint ends here")) };
  });
}

test("plays Klotski to the end by dragging, as hinted", async (t) => {
  const site = await example(t, "Klotski", { reducedMotion: "reduce" });
  await site.allowTime();
  for (let left = 81; left > 0; left -= 1) {
    await site.page.locator("#hint").press("Enter");
    await site.sees(new RegExp(`is ${left} moves? away`));
    const { cells, end } = await hintedCells(site);
    assert.equal(cells.at(-1), end);
    await site.drag("Board", ...cells);
  }
  await site.sees(/Solved in 81 moves.*Verified/);
  assert.match(await site.board(), /\/.,B,B,.\/.,B,B,.$/);
});

test("draws a piece once, with one label, on both boards", async (t) => {
  const site = await example(t, "Klotski");
  assert.equal(await site.grid("Board").textContent(), "ABCDEFGHIJ");
  assert.equal(await site.grid("Goal").textContent(), "B");
  const [piece, cell] = await Promise.all(
    [".face", ".tile"].map((part) => site.cell("Board", 1).locator(part).boundingBox()),
  );
  assert.deepEqual([Math.round(piece.width / cell.width), Math.round(piece.height / cell.height)], [2, 2]);
});

test("solves Klotski in each metric, and refuses runs of blocks", async (t) => {
  const site = await example(t, "Klotski");
  const menu = site.page.getByLabel("One move slides");
  for (const [metric, length] of Object.entries({ piece: 81, straight: 90, single: 116 })) {
    await menu.selectOption(metric);
    await solve(site, new RegExp(`^${length} movesProven shortest`));
    await site.press("Go to the end");
    await site.page.locator("#board.solved").waitFor();
  }
  assert.ok(await menu.getByRole("option", { name: "A run of tiles" }).evaluate(({ disabled }) => disabled));
});

test("playback takes a piece along its path", async (t) => {
  const site = await playground(t, { fragment: "#start=A,%23/.,.&goal=*,%23/*,A&metric=piece" });
  await solve(site, /^1 move/);
  await site.press("Go to the end");
  const frames = await site.page.locator("#back").evaluate((button) => {
    button.click();
    return document
      .getAnimations()
      .flatMap(({ effect }) => effect.getKeyframes().map(({ translate }) => translate));
  });
  assert.deepEqual(frames, ["100% 100%", "0% 100%", "0% 0%"]);
});

test("counts a drag round a corner in the chosen metric", async (t) => {
  const site = await playground(t, { fragment: CORNER });
  const counts = {
    piece: ["B ↓→", "A →2↓2"],
    straight: ["B ↓", "B →", "A →2", "A ↓2"],
    single: ["B ↓", "B →", "A →", "A →", "A ↓", "A ↓"],
  };
  for (const [metric, moves] of Object.entries(counts)) {
    await site.page.getByLabel("One move slides").selectOption(metric);
    await site.drag("Board", 10, 14, 15);
    await site.drag("Board", 4, 6, 14);
    assert.deepEqual(await site.moves(), moves);
    await site.sees(`Solved in ${moves.length} moves`);
  }
});

test("a piece stops at what is in its way, and moving it on is the same move", async (t) => {
  const site = await playground(t, { fragment: CORNER });
  await site.drag("Board", 0, 2, 10);
  assert.equal(await site.board(), ".,.,A,A/.,.,A,./#,#,B,./#,#,.,.");
  await site.drag("Board", 2, 1);
  assert.deepEqual(await site.moves(), ["A →"]);
  await site.drag("Board", 1, 0);
  assert.deepEqual(await site.moves(), []);
});

test("a car follows a finger only along its length", async (t) => {
  const site = await playground(t, { ...SCREENS["a dark phone"], fragment: JAM });
  await site.stroke("Board", 4, 8, 12);
  assert.deepEqual(await site.moves(), []);
  await site.stroke("Board", 6, 11, 15);
  await site.stroke("Board", 5, 2, 3);
  assert.equal(await site.board(), ".,.,.,./.,.,A,A/.,.,B,./.,.,B,.");
  await site.sees(/Solved in 2 moves.*Verified/);
});

test("a tap slides a piece that has one place to go, and holds one that has more", async (t) => {
  const site = await playground(t, { hasTouch: true, fragment: JAM });
  await site.cell("Board", 2).tap();
  assert.deepEqual(await site.moves(), []);
  await site.cell("Board", 14).tap();
  assert.deepEqual(await site.moves(), ["B ↓2"]);
  await site.page.goto(`${server.url}/#start=A,A,.&goal=.,A,A&pieces=cars`);
  await site
    .cell("Goal", 2)
    .and(site.page.getByTitle("A", { exact: true }))
    .waitFor();
  await site.cell("Board", 1).tap();
  assert.equal(await site.board(), ".,A,A");
});

test("plays pieces by keyboard", async (t) => {
  const site = await playground(t, { fragment: JAM });
  await site.cell("Board", 0).focus();
  for (const keys of ["Right Right Enter Down Left Down Escape", "Up Left Enter Right Right"]) {
    for (const key of keys.split(" ")) await site.page.keyboard.press(key.replace(/^(?!E)/, "Arrow"));
  }
  assert.deepEqual(await site.moves(), ["B ↓2", "A →2"]);
  await site.sees("Solved in 2 moves");
});

test("a tile crosses several blanks in one move", async (t) => {
  const site = await playground(t, { fragment: "#start=A,.,./A,B,.&goal=*,*,*/*,*,A&metric=piece" });
  await site.allowTime();
  await site.press("Hint");
  await site.sees(/Slide A right 2, then down.*1 move away/);
  await site.drag("Board", 0, 2, 5);
  await site.sees("Solved in 1 move");
  await site.page.getByLabel("One move slides").selectOption("straight");
  await site.drag("Board", 0, 2, 5);
  await site.sees("Solved in 2 moves");
});

test("the rules go into the link and the command, and come back after a reload", async (t) => {
  const site = await playground(t, { fragment: "#start=A,A,B,B,.&goal=*,*,*,A,A" });
  await site.page.locator("#pieces").selectOption("Blocks");
  await solve(site, "No solution");
  await site.page.getByLabel("Match the goal by shape").check();
  await site.page.getByLabel("One move slides").selectOption("straight");
  await site.reload();
  assert.match(site.page.url(), /&pieces=blocks&match=shape&metric=straight$/);
  const { pieces, metric, length } = runInShell(await site.curl());
  assert.deepEqual({ pieces, metric, length }, { pieces: "blocks", metric: "straight", length: 1 });
  await site.cell("Board", 2).click();
  await site.sees("Solved in 1 move");
});

test("draws, reshapes, places and erases blocks", async (t) => {
  const site = await example(t, "Klotski");
  const boards = async () => [await site.board(), await site.goal()];
  await site.press("Edit");
  await site.page.getByLabel("Rows").fill("3");
  await site.page.keyboard.press("Tab");
  await site.drag("Board", 4, 0, 2);
  for (const cell of [7, 11]) await site.cell("Board", cell).click();
  await use(site, "Place");
  await site.cell("Board", 0).click();
  await site.cell("Goal", 11).click();
  assert.deepEqual(await boards(), ["A,A,A,./A,.,.,B/.,.,.,B", "*,*,*,*/*,A,A,A/*,A,*,*"]);
  await site.drag("Goal", 5, 4);
  await use(site, "Blank");
  await site.cell("Board", 1).click();
  assert.deepEqual(await boards(), ["A,.,C,./A,.,.,B/.,.,.,B", "*,*,*,*/A,*,*,*/A,*,*,*"]);
  await use(site, "Erase");
  await site.cell("Board", 11).click();
  await use(site, "Label");
  await site.cell("Board", 4).click();
  await site.page.getByRole("textbox", { name: "Label" }).fill("<b>");
  await site.press("OK");
  await site.cell("Goal", 4).filter({ hasText: "<b>" }).waitFor();
  assert.equal(await site.board(), "<b>,.,C,./<b>,.,.,./.,.,.,.");
  await solve(site, /^1 move/);
  assert.deepEqual(await site.moves(), ["<b> ↓"]);
});

test("draws straight cars by touch, undoes a whole stroke, and finds the exit", async (t) => {
  const site = await playground(t, { ...SCREENS["a dark phone"], fragment: JAM });
  await site.press("Edit");
  await site.press("New board");
  await site.stroke("Board", 4, 5, 9);
  await site.stroke("Board", 3, 7);
  await site.stroke("Board", 12, 13, 14);
  await site.page.waitForURL(/C,C,C/);
  await site.page.goBack();
  await site.cell("Board", 12).and(site.page.getByTitle("blank")).waitFor();
  assert.equal(await site.board(), ".,.,.,B/A,A,.,B/.,.,.,./.,.,.,.");
  await site.press("Exit");
  await site.page.waitForURL(/goal=\*,\*,\*,\*\/\*,\*,A,A/);
  await solve(site, /^2 moves/);
});

test("shows the server's error for a bent car", async (t) => {
  const site = await playground(t, {
    fragment: "#start=Q,Q,./Q,.,./A,A,.&goal=*,*,*/*,*,*/*,A,A&pieces=cars",
  });
  await solve(site, /\bQ\b/);
  assert.equal(await site.page.locator("#news").getAttribute("data-tone"), "bad");
});

test("pastes cars in Fogleman's notation, and scrambles them", async (t) => {
  const site = await playground(t);
  await site.press("Paste");
  await site.page.locator("#paste-start").fill("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM");
  await site.page.locator("#paste-pieces").selectOption("Cars");
  await site.press("Load");
  await site.page.waitForURL(/start=I,B,B,%23,\.,\.\/.*&pieces=cars&metric=straight$/);
  await solve(site, /^60 moves/);
  await site.page.getByLabel("Scramble's par").fill("12");
  await site.press("Scramble");
  await site.sees("Par is 12 moves");
  assert.equal(runInShell(await site.curl()).start.join("/"), await site.board());
  await solve(site, /^12 moves/);
});

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`pieces are accessible on ${screen}`, async (t) => {
    const site = await example(t, "The hardest Rush Hour", { ...options, reducedMotion: "reduce" });
    await site.allowTime();
    await site.press("Hint");
    await site.sees("51 moves away");
    await assertAccessible(site.page);
    await site.press("Edit");
    await assertAccessible(site.page);
  });
}
