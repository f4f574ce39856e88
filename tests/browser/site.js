/** The playground as a user sees it. Boards are written as in its links: `1,2/3,.`. */

import { execFileSync } from "node:child_process";
import { numbered } from "../../web/playground/edits.js";
import { toRows } from "../../web/playground/rules.js";
import { visit } from "./harness.js";

/** A board of tiles in order, as a link writes it. */
export function ordered(side) {
  const { start } = numbered(side, side);
  return toRows(start, side).join("/");
}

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
    /** What the page says of the board, and the solver's answer. */
    news: () => page.locator("#news [role=status]").textContent(),
    answer: () => page.locator("#answer [role=status]").textContent(),
    counter: () => page.locator("#counter").textContent(),
    /** The cells that a message has marked. */
    marked: (name) =>
      grid(name).evaluate((root) =>
        [...root.querySelectorAll("[role=gridcell]")].flatMap((cell, index) =>
          cell.ariaLabel.includes(", marked,") ? [index] : [],
        ),
      ),
    pick: (name) => page.getByRole("combobox", { name: "Puzzle" }).selectOption(name),
    /** Types a label into each of some cells, with the editor open. */
    async type(name, labels) {
      await page.getByRole("radio", { name: "Label" }).check();
      for (const [cell, label] of Object.entries(labels)) {
        await this.cell(name, Number(cell)).press("Enter");
        await page.getByRole("textbox", { name: "Label" }).fill(label);
        await page.keyboard.press("Enter");
        await page.locator("dialog:not([id])").waitFor({ state: "detached" });
      }
    },
    keys: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** From inside the page, since the browser itself may not yet have heard of its latest address. */
    reload: () => Promise.all([page.waitForEvent("load"), page.evaluate(() => location.reload())]),
    /** Returns once the page has dealt with the step. */
    travel: (steps) =>
      page.evaluate((steps) => {
        history.go(steps);
        return new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
      }, steps),
    /** Presses a button, and gives the body of the request that it sent. */
    async sent(name, route) {
      await page.evaluate((route) => {
        const original = fetch;
        globalThis.spied = new Promise((resolve) => {
          globalThis.fetch = (url, request) => {
            if (url.endsWith(route)) resolve(request.body);
            return original(url, request);
          };
        });
      }, route);
      await this.press(name);
      return JSON.parse(await page.evaluate(() => globalThis.spied));
    },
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
