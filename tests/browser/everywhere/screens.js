/** Large boards and small screens. `playback.bench.js` has the times. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { ordered, solve } from "../site.js";

const PHONE = { width: 360, height: 640 };
const SIDEWAYS = { width: 844, height: 390 };
/** The blank is in the bottom left corner, 29 moves from home. */
const LARGE = `#start=${ordered(30).replace(/([^/]*),\.$/, ".,$1")}&goal=${ordered(30)}&time=60000`;

/** Whether all of an element is on the screen, with nothing over its middle. */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { top, left, bottom, right } = element.getBoundingClientRect();
    const isInside = top >= 0 && left >= 0 && Math.floor(bottom) <= innerHeight && right <= innerWidth;
    return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

async function assertInSight({ page }, ...selectors) {
  for (const selector of selectors)
    assert.ok(await isInSight(page.locator(selector)), `${selector} is out of sight`);
}

export function testScreens(playground) {
  test("on 30x30 a move redraws two tiles, Pause holds, and the hinted tile can be seen and hit", async (t) => {
    const site = await playground(t, { fragment: LARGE, viewport: PHONE });
    await site.press("Hint");
    await site.sees("Slide 871 left, from row 30, column 2");
    const hinted = site.page.locator(".hinted .tile");
    assert.ok((await hinted.boundingBox()).width >= 30 && (await hinted.getByText("871").isVisible()));
    await hinted.click({ position: { x: 26, y: 6 } });
    assert.equal(await site.counter(), "1 / 1");

    await solve(site, "28 more moves");
    await site.press("Go to the start");
    const seen = await site.page.evaluate(async () => {
      const [board, play, forward, position] = ["board", "play", "forward", "position"].map((id) =>
        document.getElementById(id),
      );
      const observer = new MutationObserver(() => {});
      observer.observe(board, { subtree: true, childList: true });
      forward.click();
      const redrawn = new Set(observer.takeRecords().map(({ target }) => target)).size;
      play.click();
      while (position.value === "1") await new Promise(requestAnimationFrame);
      play.click();
      const paused = position.value;
      for (let frame = 0; frame < 30; frame += 1) await new Promise(requestAnimationFrame);
      // A rule such as `.stage:has(…) .cell` has the browser restyle every cell at every move.
      const rules = [...document.styleSheets].flatMap((sheet) =>
        [...sheet.cssRules].map((rule) => rule.cssText),
      );
      return {
        redrawn,
        drift: position.value - paused,
        slow: rules.join("\n").match(/.*:has\(.*\) [^{].*/g),
      };
    });
    assert.deepEqual(seen, { redrawn: 2, drift: 0, slow: null });
  });

  test("on a phone, an error and the Paste dialog's buttons are on the screen", async (t) => {
    const site = await playground(t, { viewport: PHONE });
    await site.page.getByLabel("Scramble's par").fill("99");
    for (const viewport of [PHONE, SIDEWAYS]) {
      await site.page.setViewportSize(viewport);
      await site.pick("The 8-puzzle, reversed");
      await site.press("Scramble");
      await site.sees("The par is 99");
      await assertInSight(site, "#news");
      await site.press("Paste");
      await assertInSight(site, "#paste-cancel", "#paste-dialog .primary");
      await site.page.locator("#paste-start").fill("1 2 3\n4 5\n7 8 0");
      await site.press("Load");
      await site.page.getByRole("alert").filter({ hasText: "row 2" }).waitFor();
      await assertInSight(site, "#paste-error", "#paste-cancel", "#paste-dialog .primary");
      await site.press("Cancel");
    }
  });

  test("on a phone on its side, the boards and their buttons fit together", async (t) => {
    const site = await playground(t, { viewport: SIDEWAYS, fragment: LARGE });
    for (const name of [null, "Reverse the bottom row", "Klotski", "11 × 11, upside down"]) {
      if (name) await site.pick(name);
      await site.page.evaluate(() => scrollTo(0, 0));
      await assertInSight(site, "#board", "#goal", "#transport", "#scramble", "#solve", "#hint", "#news");
    }
  });
}
