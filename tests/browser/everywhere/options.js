/** Links, options, scrambles and the plot of distances. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, startServer } from "../harness.js";
import { ordered, runInShell } from "../site.js";

const SMALL = "#start=1,2,3/.,4,5&goal=1,2,3/4,5,.";

async function scramble(site) {
  await site.press("Scramble");
  await site.sees("Scrambled");
  return site.board();
}

function readOptions({ page }) {
  const values = ["Time limit", "Scramble's par", "Scramble's seed", "Scramble's kind"].map((name) =>
    page.getByLabel(name).inputValue(),
  );
  return Promise.all([...values, page.getByLabel("Count the shortest").isChecked()]);
}

export function testOptions(playground) {
  test("one seed deals one board, whatever was dealt before", async (t) => {
    const site = await playground(t);
    await site.allowTime();
    await site.page.getByLabel("Scramble's seed").fill("today");
    for (const name of ["Reverse the bottom row", "Two courtyards", "The hardest Rush Hour"]) {
      await site.pick(name);
      const first = await scramble(site);
      await site.reload();
      assert.equal(await scramble(site), first, name);
    }
  });

  test("the options come back with a link, a reload and Back, and the command is what Solve sends", async (t) => {
    const site = await playground(t, { fragment: SMALL });
    const chosen = ["10000", "7", "a&b c", "direct", true];
    await site.page.getByLabel("Time limit").selectOption("10 seconds");
    await site.page.getByLabel("Scramble's par").fill("7");
    await site.page.getByLabel("Scramble's kind").selectOption("direct");
    await site.page.getByLabel("Count the shortest").check();
    await site.page.getByLabel("Scramble's seed").fill("a&b c");
    await site.reload();
    const link = site.page.url();
    assert.deepEqual(await readOptions(site), chosen);

    const assertCommand = async () => {
      const shown = JSON.parse(/-d '(.*)'$/s.exec(await site.curl())[1]);
      assert.deepEqual([shown.time_limit_ms, shown.max_solutions], [10_000, 20]);
      assert.deepEqual(await site.sent("Solve", "solve"), shown);
    };
    await site.cell("Goal", 0).click();
    await site.page.getByLabel("Count the shortest").uncheck();
    await site.travel(-1);
    await assertCommand();
    await site.page.goto(new URL("assets/playground/icon.svg", link).href);
    // The call must return before its page is gone.
    await site.page.evaluate(() => setTimeout(() => history.back()));
    await site.page.locator("#curl pre", { hasText: "curl" }).waitFor();
    await assertCommand();

    await site.page.goto(new URL(SMALL, link).href);
    assert.deepEqual(await readOptions(site), ["", "", "", "typical", false]);
    await site.page.goto(link);
    assert.deepEqual(await readOptions(site), chosen);
  });

  test("a damaged link stays to be mended, and the page says where", async (t) => {
    const damaged = "#start=A,B/C,.&goal=A,B/C";
    const site = await playground(t, { fragment: damaged });
    await site.sees(/That link is damaged.*Row 2 of its goal/);
    assert.ok(site.page.url().endsWith(damaged));
    await site.keys("ArrowLeft");
    await site.travel(-1);
    assert.match(await site.news(), /^That link is damaged/);
    assert.equal(await site.page.evaluate(() => location.hash), damaged);
    await site.page.evaluate(() => (location.hash += ",."));
    await site.sees("Nothing to solve yet");
    assert.equal(await site.board(), "A,B/C,.");
  });

  test("the menu keeps to the server's time limit, and a cancelled key prompt says what is needed", async (t) => {
    const strict = await startServer("--max-time-ms", "5000", "--api-key", "sesame", "--memory", "64MiB");
    t.after(strict.stop);
    const site = await playground(t, { url: strict.url, fragment: `${SMALL}&time=60000` });
    const offered = await site.page.locator("#time-limit option").allTextContents();
    assert.deepEqual(offered, ["Default", "0.1 seconds", "5 seconds"]);
    assert.equal((await site.sent("Solve", "solve")).time_limit_ms, 5000);
    await site.press("Cancel");
    await site.sees("This server needs an API key");
    assert.doesNotMatch(await site.news(), /header|Bearer/);
    await site.press("Solve");
    await site.page.getByRole("textbox", { name: "API key" }).fill("sesame");
    await site.press("OK");
    await site.sees("2 moves");
  });

  test("a scramble to a par is typical, and a quick one is offered when that takes too long", async (t) => {
    const site = await playground(t, {
      fragment: `#start=${ordered(4)}&goal=${ordered(4)}&time=60000&par=38&seed=1`,
    });
    await scramble(site);
    assert.match(await site.curl(), /"deal": "typical"/);
    const cells = (await site.board()).split(/[,/]/);
    const gap = (tile, cell) =>
      Math.abs(((tile - 1) % 4) - (cell % 4)) + Math.abs(((tile - 1) >> 2) - (cell >> 2));
    const manhattan = cells.reduce((sum, tile, cell) => sum + (tile === "." ? 0 : gap(tile, cell)), 0);
    assert.ok(manhattan < 34, `Its tiles are ${manhattan} steps from home`);

    await site.page.goto(new URL(`#start=${ordered(9)}&goal=${ordered(9)}&par=150`, site.page.url()).href);
    await site.press("Scramble");
    await site.sees("No scramble yet");
    await site.allowTime();
    await site.press("Deal a quick one");
    await site.sees("Par is 150 moves");
    assert.match(site.page.url(), /&deal=direct&/);
  });

  test("plots the distances, and deals from the plot", async (t) => {
    const site = await playground(t);
    await site.allowTime();
    await site.press("Plot the distances");
    await site.page.getByText("3,024 starts can be solved").waitFor();
    const { histogram } = runInShell(await site.curl());
    const bars = site.page.getByRole("group", { name: "Starts at each distance" }).getByRole("button");
    const drawn = await bars.evaluateAll((all) =>
      all.map((bar) => [parseInt(bar.title.split(": ")[1]), Number(bar.style.getPropertyValue("--share"))]),
    );
    assert.deepEqual(
      drawn,
      histogram.map((count) => [count, count / Math.max(...histogram)]),
    );
    await assertAccessible(site.page);
    await bars.nth(5).click();
    await site.sees("Par is 5 moves");
    await site.press("Play a hardest start");
    assert.deepEqual((await site.board()).split(/[,/]/).sort(), [...".ABCDEFGH"]);
    await site.press("Solve");
    await site.sees(new RegExp(`^${histogram.length - 1} moves`));
    await site.cell("Goal", 6).click();
    assert.equal(await bars.count(), 0);

    await site.pick("11 × 11, upside down");
    await site.page.getByLabel("Time limit").selectOption("Default");
    await site.press("Plot the distances");
    await site.page.getByText("Time or memory ran out").waitFor();
  });
}
