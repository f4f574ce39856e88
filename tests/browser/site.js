/** The playground as a user sees it. Boards are written as in its links: `1,2/3,.`. */

import { execFileSync } from "node:child_process";
import { visit } from "./harness.js";

export async function openPlayground(t, browser, url, { fragment = "", ...options } = {}) {
  const page = await visit(t, browser, `${url}/${fragment}`, options);
  const grid = (name) => page.getByRole("grid", { name, exact: true });
  const read = (name) =>
    grid(name).evaluate((root) => {
      const marks = { blank: ".", wall: "#", wildcard: "*" };
      const content = (cell) => (cell.matches(".part") ? cell.title : cell.textContent || marks[cell.title]);
      return [...root.children].map((row) => [...row.children].map(content)).join("/");
    });
  const middles = (name, cells) =>
    grid(name).evaluate((root, indexes) => {
      root.scrollIntoView({ block: "nearest" });
      const all = root.querySelectorAll("[role=gridcell]");
      const boxes = indexes.map((index) => all[index].getBoundingClientRect());
      return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
    }, cells);
  return {
    page,
    grid,
    board: () => read("Board"),
    goal: () => read("Goal"),
    cell: (name, index) => grid(name).getByRole("gridcell").nth(index),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    sees: (text) => page.getByRole("status").filter({ hasText: text }).waitFor(),
    curl: () => page.getByRole("group", { name: "curl command" }).textContent(),
    moves: () => page.locator("#moves button").allTextContents(),
    // Proofs must not depend on how busy the machine is.
    allowTime: () => page.getByLabel("Time limit").selectOption("1 minute"),
    /** Drags with the mouse, through each of the cells. */
    async drag(name, ...cells) {
      const [first, ...rest] = await middles(name, cells);
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    /** The same with a finger. */
    async stroke(name, ...cells) {
      const [first, ...rest] = await middles(name, cells);
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", first);
      for (const point of rest) await touch("touchMove", point);
      await touch("touchEnd");
    },
  };
}

export async function solve(site, expected) {
  await site.allowTime();
  await site.press("Solve");
  await site.sees(expected);
}

export function runInShell(command, variables = {}) {
  return JSON.parse(
    execFileSync("sh", ["-c", command], { env: { ...process.env, ...variables }, stdio: "pipe" }),
  );
}
