/** Typing and pasting a puzzle, and what the page says when it is wrong. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "../site.js";

const SOLVED = "#start=1,2,3/4,5,.&goal=1,2,3/4,5,.";
const API_WORDS = /`|\[\d+, \d+\]|_ms|"pieces"|\bSend\b/;

async function paste(site, text) {
  await site.page.locator("#paste-start").fill(text);
  await site.press("Load");
}

export function testEntry(playground) {
  test("typing a start leaves the goal, and marks what is still missing", async (t) => {
    const site = await playground(t, { fragment: SOLVED });
    await site.press("Edit");
    await site.type("Board", { 0: "4" });
    assert.match(await site.news(), /^Not a puzzle yet.*asks for: 1\./);
    assert.deepEqual([await site.marked("Board"), await site.marked("Goal")], [[0, 3], [0]]);
    await site.page.getByRole("radio", { name: "Blank" }).check();
    await site.cell("Board", 3).click();
    await site.type("Board", { 1: "1", 2: "2", 5: "3" });
    assert.deepEqual([await site.board(), await site.goal()], ["4,1,2/.,5,3", "1,2,3/4,5,."]);
    assert.deepEqual(await site.marked("Goal"), []);
    await solve(site, /^\d+ movesProven/);
  });

  test("a named goal takes no tile for a missing blank", async (t) => {
    const site = await playground(t, { fragment: "#start=2,1/3,4&goal=2,1/3,4" });
    await site.press("Edit");
    await site.press("In order");
    await site.sees(/A board needs mending.*no blank.*Blank tool/);
    assert.deepEqual([await site.board(), await site.goal()], ["2,1/3,4", "2,1/3,4"]);
  });

  test("messages are in the page's words, and mark the cells that they mean", async (t) => {
    const site = await playground(t);
    await site.pick("Loyd's 14-15 puzzle");
    await solve(site, /No solution.*at row 4, column 2 with .* at row 4, column 3 makes/);
    assert.deepEqual(await site.marked("Board"), [13, 14]);
    await site.keys("ArrowDown");
    assert.deepEqual(await site.marked("Board"), []);

    const cases = [
      [`${SOLVED}&par=99`, "Scramble", /The par is 99.*lower par/, [], []],
      ["#start=A,B/C,.&goal=A,B/Q,.", "Hint", /The goal has "Q" at row 2, column 1, but the start/, [], [2]],
      ["#start=A,B,.&goal=B,A,.", "Solve", /The goal wants tile . at row 1, column \d/, [], [0]],
      ["#start=A,B/C,.&goal=A,B/.,.", "Solve", /The goal has 2 blanks, but the start has 1/, [], []],
      [
        "#start=A,A/.,Q&goal=*,*/A,A&pieces=cars",
        "Solve",
        /the car "Q" at row 2.*set Pieces to Blocks/,
        [3],
        [],
      ],
    ];
    for (const [fragment, action, expected, ...marked] of cases) {
      await site.page.goto(new URL(`${fragment}&time=60000`, site.page.url()).href);
      await site.press(action);
      await site.sees(expected);
      assert.doesNotMatch(await site.news(), API_WORDS);
      assert.deepEqual([await site.marked("Board"), await site.marked("Goal")], marked, fragment);
    }
  });

  test("the Paste dialog opens clean, loads nothing after Cancel, and says all of a failure", async (t) => {
    const site = await playground(t, { fragment: SOLVED });
    const alert = site.page.getByRole("alert");
    await site.press("Paste");
    await site.page.getByLabel("Width, if unclear").fill("4");
    await site.page.locator("#paste-goal").fill("snail");
    await paste(site, "1 2 3 4 5 .");
    await alert.filter({ hasText: /width/ }).waitFor();
    assert.doesNotMatch(await alert.textContent(), API_WORDS);
    await site.press("Cancel");
    assert.match(await site.news(), /^Nothing to solve yet/);
    await site.press("Paste");
    const boxes = ["start", "goal", "width"].map((name) => site.page.locator(`#paste-${name}`).inputValue());
    assert.deepEqual(await Promise.all([...boxes, alert.textContent()]), ["", "ordered", "", ""]);

    // The reply comes, however late, and the dialog is open again by then.
    await site.page.evaluate(() => {
      const original = fetch;
      globalThis.fetch = async (url, request) => {
        globalThis.fetch = original;
        const late = original(url, { ...request, signal: null }).then((response) => response.json());
        await new Promise((resolve) => (globalThis.release = () => late.then(resolve)));
        return { ok: true, status: 200, json: () => late };
      };
    });
    await paste(site, "1 2/. 3");
    await site.press("Cancel");
    await site.press("Paste");
    await site.page.evaluate(() => globalThis.release().then(() => new Promise(requestAnimationFrame)));
    assert.equal(await site.page.locator("#board").textContent(), "12345");

    await site.page.route("**/solve", (route) => route.abort());
    await paste(site, "1 2/. 3");
    await alert.filter({ hasText: "The server did not answer. Check that it is running" }).waitFor();
  });

  test("shows the server's warnings", async (t) => {
    const site = await playground(t);
    const warning = site.page.locator("#news .warning");
    await site.press("Paste");
    await paste(site, "1 2 3\n4 5 6\n6 8 .");
    await warning.filter({ hasText: /\b6\b.*\b7\b|\b7\b.*\b6\b/ }).waitFor();
    assert.doesNotMatch(await warning.textContent(), API_WORDS);
    await site.keys("ArrowRight");
    assert.equal(await warning.count(), 0);
    await site.press("Edit");
    await site.press("Snail");
    await warning.waitFor();
  });
}
