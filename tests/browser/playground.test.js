import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { CLASSICS } from "../../web/playground/classics.js";
import { SCREENS, assertAccessible, startBrowser, startServer } from "./harness.js";
import { openPlayground, runInShell, solve } from "./site.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

const playground = (t, { url = server.url, ...options } = {}) => openPlayground(t, browser, url, options);

test("solves the founding puzzle, and plays, pauses and steps through it", async (t) => {
  const site = await playground(t);
  assert.equal(await site.board(), "A,B,C/.,D,E/F,G,H");
  await site.page.getByLabel("Count the shortest solutions").check();
  await site.page.getByLabel("Speed").evaluate((menu) => (menu.value = "3"));
  await solve(site, /17 moves.*Proven shortest.*unique/);
  await site.page.getByText("17 / 17").waitFor();
  assert.equal(await site.board(), "B,C,D/A,.,E/H,G,F");
  await site.press("Go to the start");
  await site.press("Step forward");
  assert.equal(await site.board(), "A,B,C/F,D,E/.,G,H");
  await site.press("Step back");
  assert.equal(await site.board(), "A,B,C/.,D,E/F,G,H");
  await site.page.getByLabel("Speed").selectOption("Slow");
  await site.press("Play");
  await site.press("Pause");
  await site.page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("a click makes a goal cell a wildcard, and the URL keeps the puzzle", async (t) => {
  const site = await playground(t);
  await site.cell("Goal", 6).click();
  await site.cell("Goal", 8).click();
  assert.equal(await site.goal(), "*,*,*/*,*,*/*,G,*");
  await solve(site, /^0 moves/);
  await site.cell("Goal", 8).click();
  await site.reload();
  assert.equal(await site.goal(), "*,*,*/*,*,*/*,G,F");
  await site.page.goBack();
  await site.cell("Goal", 8).filter({ hasNotText: "F" }).waitFor();
});

test("edits keep the goal fit for the start", async (t) => {
  const site = await playground(t, { fragment: "#start=1,2,3/4,5,.&goal=1,2,3/4,5,." });
  const use = async (tool, ...cells) => {
    await site.page.getByRole("radio", { name: tool }).check();
    for (const cell of cells) await site.cell("Board", cell).click();
  };
  await site.press("Edit");
  await use("Swap", 1, 2);
  await use("Wall", 0);
  await use("Blank", 3);
  assert.deepEqual([await site.board(), await site.goal()], ["#,3,2/.,5,.", "#,2,3/.,5,."]);
  await site.press("Blank first");
  await site.page.waitForURL(/goal=%23,\.,\.\/2,3,5/);
  await solve(site, /Proven shortest/);
  await site.press("Go to the end");
  assert.equal(await site.board(), "#,.,./2,3,5");
});

test("plays hints to the goal, and has the moves verified", async (t) => {
  const site = await playground(t, { fragment: "#start=1,2,3/.,4,5&goal=1,2,3/4,5,." });
  await site.allowTime();
  await site.press("Hint");
  await site.sees(/Slide 4 left.*2 moves away/);
  await site.press("Play the hint");
  assert.equal(await site.board(), "1,2,3/4,.,5");
  await site.press("Hint");
  await site.page.getByRole("gridcell", { name: "5, hint: slide left" }).click();
  await site.sees(/Solved in 2 moves.*Verified/);
});

test("plays by keys, by dragging and by touch", async (t) => {
  const site = await playground(t, { hasTouch: true });
  await site.cell("Board", 0).press("ArrowLeft");
  assert.equal(await site.board(), "A,B,C/D,.,E/F,G,H");
  await site.page.keyboard.press("Shift+ArrowRight");
  await site.page.keyboard.press("Enter");
  assert.equal(await site.board(), "A,.,C/D,B,E/F,G,H");
  await site.cell("Board", 0).dragTo(site.cell("Board", 1));
  assert.equal(await site.board(), ".,A,C/D,B,E/F,G,H");
  await site.cell("Board", 6).tap();
  assert.equal(await site.board(), "D,A,C/F,B,E/.,G,H");
  assert.equal(await site.page.locator("#counter").textContent(), "5 / 5");
});

test("a chosen blank takes the tile that could go two ways", async (t) => {
  const site = await playground(t, { fragment: "#start=.,A,.&goal=A,.,." });
  await site.cell("Board", 2).click();
  await site.cell("Board", 1).click();
  assert.equal(await site.board(), ".,.,A");
});

test("a run of tiles is one move in the multi metric", async (t) => {
  const site = await playground(t, { fragment: "#start=.,1,2,3&goal=1,2,3,.&metric=multi" });
  await site.cell("Board", 3).click();
  await site.sees("Solved in 1 move");
  await solve(site, /^1 moveProven/);
  await site.page.getByLabel("One move slides").selectOption("One cell");
  await solve(site, /^3 moves/);
});

test("lists several shortest solutions", async (t) => {
  const site = await playground(t, { fragment: "#start=.,3/2,1&goal=1,2/3,." });
  await site.page.getByLabel("Count the shortest solutions").check();
  await solve(site, "There are 2 shortest solutions");
  const first = await site.page.locator("#moves").textContent();
  await site.page.getByLabel("Solution to show").selectOption("Solution 2");
  assert.notEqual(await site.page.locator("#moves").textContent(), first);
});

test("says why a board has no solution", async (t) => {
  const site = await playground(t);
  await site.page.getByRole("combobox", { name: "Puzzle" }).selectOption("Loyd's 14-15 puzzle");
  await solve(site, /No solution.*Proven unsolvable.*swap/i);
});

test("every other classic can be solved", async (t) => {
  const site = await playground(t);
  for (const { name } of CLASSICS.filter(({ name }) => !name.includes("Loyd"))) {
    await site.page.getByRole("combobox", { name: "Puzzle" }).selectOption(name);
    await site.press("Solve");
    await site.sees(/^[\d,]+ moves/);
    await site.press("Go to the end");
    await site.page.locator("#board.solved").waitFor();
  }
});

test("says when a large board's solution is not proven", async (t) => {
  const site = await playground(t);
  await site.press("Edit");
  await site.page.getByLabel("Columns").fill("30");
  await site.page.getByLabel("Rows").fill("30");
  await site.page.keyboard.press("Tab");
  await site.press("Scramble");
  await site.sees("Scrambled");
  await site.press("Solve");
  await site.sees(/Not proven shortest.*at least/);
  await site.press("Go to the end");
  assert.equal(await site.board(), await site.goal());
});

test("shows a search's progress, takes the best so far, and saves its picture", async (t) => {
  const site = await playground(t);
  await site.press("Edit");
  await site.page.getByLabel("Columns").fill("6");
  await site.page.getByLabel("Rows").fill("6");
  await site.page.keyboard.press("Tab");
  await site.press("Scramble");
  await site.sees("Scrambled");
  await solve(site, "Solving");
  const figures = site.page.locator(".search dd").filter({ hasText: /^[1-9]/ });
  await figures.nth(1).waitFor();
  await assertAccessible(site.page);
  const [bound, told] = (await figures.allTextContents()).map((text) => Number(text.replace(",", "")));
  await site.press("Take the best so far");
  await site.sees("Not proven shortest");
  const title = await site.page.locator("#answer h2").textContent();
  const taken = parseInt(title.replace(",", ""));
  assert.ok(bound < taken && taken <= told, `${bound}, ${taken}, ${told}`);
  const [download] = await Promise.all([site.page.waitForEvent("download"), site.press("Save as SVG")]);
  const saved = /<title>(\d+) moves, not proven/.exec(readFileSync(await download.path(), "utf8"));
  assert.ok(Number(saved[1]) <= taken);
});

test("scrambles to a par, with a command that repeats the scramble", async (t) => {
  const site = await playground(t);
  await site.allowTime();
  await site.page.getByLabel("Scramble's par").fill("9");
  await site.press("Scramble");
  await site.sees("Par is 9 moves");
  assert.equal(runInShell(await site.curl()).start.join("/"), await site.board());
  await solve(site, /^9 moves/);
});

test("shows the server's error for a bad paste, then reads a good one", async (t) => {
  const site = await playground(t);
  await site.press("Paste");
  await site.page.locator("#paste-start").fill("1 2 3\n4 5\n7 8 0");
  await site.press("Load");
  await site.page.getByRole("alert").filter({ hasText: /row/i }).waitFor();
  await site.page.locator("#paste-start").fill("[[1, 2, 3], [4, 0, 5]]");
  await site.press("Load");
  await site.page.waitForURL(/start=1,2,3\/4,\.,5&goal=1,2,3\/4,5,\./);
  assert.equal(await site.board(), "1,2,3/4,.,5");
});

test("shows an error for a goal that does not fit", async (t) => {
  const site = await playground(t, { fragment: "#start=A,B/C,.&goal=A,B/Q,." });
  await solve(site, /\bQ\b/);
  assert.equal(await site.page.locator("#news").getAttribute("data-tone"), "bad");
});

test("labels stay text on the page, in the URL and in the shell", async (t) => {
  const site = await playground(t, { fragment: "#start=A,B/.,C&goal=A,B/C,." });
  const labels = { 3: "<b>", 0: "it's $HOME `id`", 1: "a/b,c&d#%" };
  await site.press("Edit");
  await site.type("Board", labels);
  await site.type("Goal", { 0: labels[0], 1: labels[1], 2: labels[3] });
  await site.reload();
  await site.press("Hint");
  await site.sees("Slide <b> left");
  await solve(site, /^1 move/);
  assert.equal(await site.page.locator("#moves").textContent(), "<b> ←");
  assert.equal(await site.page.locator("b").count(), 0);
  assert.deepEqual(runInShell(await site.curl()).start.flat(), [labels[0], labels[1], ".", "<b>"]);
});

test("asks for the API key, and keeps it out of the URL and the command", async (t) => {
  const key = "open-sesame";
  const locked = await startServer("--api-key", key);
  t.after(locked.stop);
  const site = await playground(t, { url: locked.url });
  await site.press("Solve");
  for (const [title, typed] of Object.entries({ "needs an API key": "wrong", "was refused": key })) {
    await site.page.getByRole("dialog", { name: title }).getByLabel("API key").fill(typed);
    await site.press("OK");
  }
  await site.sees("17 moves");
  assert.ok(!(site.page.url() + (await site.page.content())).includes(key));
  assert.equal(runInShell(await site.curl(), { SLIDE_API_KEY: key }).length, 17);
});

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`is accessible on ${screen}`, async (t) => {
    const site = await playground(t, { ...options, reducedMotion: "reduce" });
    await solve(site, "17 moves");
    await site.press("Go to the end");
    await assertAccessible(site.page);
    await site.press("Edit");
    await assertAccessible(site.page);
    await site.press("Paste");
    await assertAccessible(site.page);
  });
}
