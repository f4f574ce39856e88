import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ROOT, SCREENS, assertAccessible, startBrowser, startServer, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

test("the reference shows every route and request field, and its examples run", async (t) => {
  const api = await (await fetch(`${server.url}/docs/openapi.json`)).json();
  const page = await visit(t, browser, `${server.url}/docs`);
  assert.ok("/solve" in api.paths);
  for (const [path, { post }] of Object.entries(api.paths)) {
    const heading = page.getByRole("heading", { name: `${post ? "POST" : "GET"} ${path}`, exact: true });
    const section = page.locator("section", { has: heading });
    await heading.waitFor();
    const examples = Math.max(await section.locator("option").count(), 1);
    for (let index = 0; index < examples; index += 1) {
      if (examples > 1) await section.getByRole("combobox").selectOption({ index });
      await section.getByRole("button", { name: "Send" }).click();
      await section.getByRole("status").locator(".badge").waitFor();
      assert.equal(await section.getByRole("status").textContent(), "200 OK", `${path}, example ${index}`);
    }
    if (post) assert.ok((await section.locator("dt > code").allTextContents()).includes("metric"), path);
  }
  const deadLinks = await page
    .locator("a[href^='#']")
    .evaluateAll((links) =>
      links.map(({ hash }) => hash).filter((hash) => !document.getElementById(hash.slice(1))),
    );
  assert.deepEqual(deadLinks, []);
});

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the reference is accessible on ${screen}`, async (t) => {
    const page = await visit(t, browser, `${server.url}/docs`, options);
    await page.getByRole("heading", { name: "Types" }).waitFor();
    await assertAccessible(page);
  });
}

test("the snippets of docs/websites.md work from a page on another origin", async (t) => {
  const guide = readFileSync(join(ROOT, "docs/websites.md"), "utf8");
  const snippets = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("\n");
  const html = `<!doctype html><script>${snippets.replace("http://localhost:8080", server.url)}</script>`;
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const page = await visit(t, browser, `http://127.0.0.1:${site.address().port}`);
  const run = (name, ...values) =>
    page.evaluate(([name, values]) => globalThis[name](...values), [name, values]);

  const puzzle = await run("dailyPuzzle", new Date("2030-01-02T03:00Z"));
  assert.deepEqual(await run("dailyPuzzle", new Date("2030-01-02T21:00Z")), puzzle);
  const [board, tiles] = [structuredClone(puzzle.start), []];
  while (tiles.length < puzzle.par) {
    const { move } = await run("hint", board, puzzle.goal);
    board[move.to[0]][move.to[1]] = move.tile;
    board[move.from[0]][move.from[1]] = 0;
    tiles.push(move.tile);
  }
  assert.equal((await run("hint", board, puzzle.goal)).text, "Already solved.");
  assert.equal(await run("score", puzzle, tiles), "Perfect!");
  assert.equal(await run("score", puzzle, [tiles[0], tiles[0], ...tiles]), "Solved, 2 over par.");
  assert.equal(await run("score", puzzle, tiles.slice(0, 3)), "Not solved yet.");
  assert.match(await run("score", { start: "12/3.", goal: "12/3.", par: 0 }, ["1"]), /^Move 1 is illegal/);
  assert.equal(await run("hasOneBestSolution", { start: "ABC/.DE/FGH", goal: "***/***/HGF" }), true);
  assert.equal(await run("hasOneBestSolution", { start: ".3/21", goal: "12/3." }), false);
  await assert.rejects(run("hint", "12/3.", "12/4."), /goal_mismatch/);

  // A JSON content type makes the browser ask permission first.
  const preflighted = await page.evaluate(async (url) => {
    const body = JSON.stringify({ start: "12/.3", goal: "ordered" });
    return (
      await fetch(`${url}/solve`, { method: "POST", headers: { "Content-Type": "application/json" }, body })
    ).json();
  }, server.url);
  assert.equal(preflighted.length, 1);
});
