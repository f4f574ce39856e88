import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ROOT, startBrowser, startServer, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

const post = (route, request, accept = "application/json") =>
  fetch(`${server.url}/${route}`, { method: "POST", headers: { accept }, body: JSON.stringify(request) });

/** Opens a picture as a document of its own, so that it must be well-formed. */
async function open(t, svg) {
  const page = await visit(t, browser, `${server.url}/healthz`, { viewport: { width: 900, height: 1000 } });
  await page.route("**/picture.svg", (route) => route.fulfill({ contentType: "image/svg+xml", body: svg }));
  await page.goto(`${server.url}/picture.svg`);
  assert.equal(await page.locator("script, parsererror").count(), 0);
  return page;
}

const picture = async (t, route, request) =>
  open(t, await (await post(route, request, "image/svg+xml")).text());

/** The label of the piece that is drawn on each cell of a board like this one, at a moment. */
function drawn(page, like, seconds) {
  return page.evaluate(
    async ([like, seconds]) => {
      const root = document.documentElement;
      root.pauseAnimations();
      root.setCurrentTime(seconds);
      await new Promise(requestAnimationFrame);
      const toScreen = root.querySelector("g").getScreenCTM();
      const label = (row, column) => {
        const { x, y } = new DOMPoint(column * 100 + 50, row * 100 + 50).matrixTransform(toScreen);
        const piece = document.elementFromPoint(x, y).closest("g g");
        return piece?.querySelector("text").textContent ?? ".";
      };
      return like.map((cells, row) =>
        cells.map((cell, column) => (cell === "#" ? cell : label(row, column))),
      );
    },
    [like, seconds],
  );
}

const PUZZLES = {
  "labels that look like markup": {
    start: [
      ["<script>", "&", "]]>"],
      [".", "&amp;", '"<b>"'],
      ["#", "x1", "é"],
    ],
    goal: [
      ["*", "*", "*"],
      ["*", "*", "*"],
      ["#", "&", "<script>"],
    ],
  },
  "runs of tiles": { start: "724/5.6/831", goal: "ordered", metric: "multi" },
  stages: { start: "724/5.6/831", goal: "ordered", stages: "rows" },
  "the nearest goal": { start: "724/5.6/831", goals: ["snail", "ordered"] },
  blocks: { pieces: "blocks", start: "ABBC/ABBC/DEEF/DGHF/I..J", goal: "exit" },
  "bent blocks": {
    pieces: "blocks",
    start: ".A.B./AA.B./CDDD./..D../.....",
    goal: "*****/*****/*****/****A/***AA",
  },
  cars: { pieces: "cars", start: "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", goal: "exit" },
};

for (const [name, puzzle] of Object.entries(PUZZLES)) {
  test(`a picture of ${name} goes from the start to the solved board`, async (t) => {
    const request = { ...puzzle, time_limit_ms: 60_000 };
    const { boards, blank } = await (await post("solve", request)).json();
    const page = await picture(t, "solve", request);
    const spelled = (board) => board.map((row) => row.map((cell) => (cell === blank ? "." : cell)));
    assert.deepEqual(await drawn(page, boards[0], 0), spelled(boards[0]));
    assert.deepEqual(await drawn(page, boards[0], 1000), spelled(boards.at(-1)));
  });
}

test("a scramble's picture shows its start", async (t) => {
  const request = {
    pieces: "blocks",
    tiles: "ABBC/ABBC/DEEF/DGHF/I..J",
    goal: "exit",
    seed: 1,
    time_limit_ms: 60_000,
  };
  const { start } = await (await post("scramble", request)).json();
  assert.deepEqual(await drawn(await picture(t, "scramble", request), start, 1000), start);
});

test("a picture without moves is still, and says why", async (t) => {
  const { start } = await (
    await post("scramble", { goal: "ordered", width: 20, height: 20, seed: 1 })
  ).json();
  for (const [request, words] of [
    [{ start, goal: "ordered", time_limit_ms: 500 }, "Too long to draw"],
    [
      {
        start: [
          ["\u0000\uffff", "b"],
          ["c", "."],
        ],
        goal: [
          ["b", "\u0000\uffff"],
          ["c", "."],
        ],
      },
      "No solution exists",
    ],
  ]) {
    const page = await picture(t, "solve", request);
    await page.locator("text", { hasText: words }).waitFor();
    assert.equal(await page.locator("animateTransform").count(), 0);
  }
});

test("the README's picture is the founding puzzle's, and plays inside an img", async (t) => {
  const svg = readFileSync(join(ROOT, "docs/images/founding.svg"), "utf8");
  const founding = { start: "ABC/.DE/FGH", goal: "***/***/HGF" };
  assert.equal(svg, await (await post("solve", founding, "image/svg+xml")).text());
  const page = await visit(t, browser, `${server.url}/healthz`);
  await page.setContent(`<img src="data:image/svg+xml;base64,${btoa(svg)}">`);
  const look = () => page.locator("img").screenshot({ animations: "allow" });
  const first = await look();
  for (let tries = 0; first.equals(await look()); tries += 1) assert.ok(tries < 100, "It stands still");
});
