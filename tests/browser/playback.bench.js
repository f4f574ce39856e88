/**
 * Chromium's main-thread time for a frame, while it plays the solution of a 30x30 board:
 * `npm run bench --prefix tests/browser`.
 */

import { startBrowser, startServer } from "./harness.js";
import { openPlayground, ordered } from "./site.js";

const SIDE = 30;
const SECONDS = 5;
const TARGET_MS = 50;

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const cleanups = [];
const site = await openPlayground({ after: (cleanup) => cleanups.push(cleanup) }, browser, server.url, {
  fragment: `#start=${ordered(SIDE)}&goal=${ordered(SIDE)}&seed=1`,
  viewport: { width: 1280, height: 800 },
});
await site.press("Scramble");
await site.sees("Scrambled");
await site.press("Solve");
await site.sees("Not proven shortest");
await site.press("Pause");
console.log(`${SIDE}x${SIDE}, ${await site.page.locator("#answer h2").textContent()}`);

const session = await site.page.context().newCDPSession(site.page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });

/** The main thread's processor time in all its tasks: script, style, layout and paint. */
async function busyMs() {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
}

/** Runs in the page, and gives the number of frames. */
async function playFor(seconds) {
  const toggle = document.getElementById("play");
  const end = performance.now() + seconds * 1000;
  let frames = 0;
  toggle.click();
  for (; performance.now() < end; frames += 1) await new Promise(requestAnimationFrame);
  toggle.click();
  return frames;
}

for (const speed of ["Slow", "Normal", "Fast"]) {
  await site.press("Go to the start");
  await site.page.getByLabel("Speed").selectOption(speed);
  const before = await busyMs();
  const frames = await site.page.evaluate(playFor, SECONDS);
  const each = ((await busyMs()) - before) / frames;
  console.log(`${speed}: ${each.toFixed(1)} ms a frame, ${(frames / SECONDS).toFixed(0)} frames a second`);
  if (each >= TARGET_MS) process.exitCode = 1;
}
for (const cleanup of cleanups) await cleanup();
await Promise.all([server.stop(), browser.close()]);
