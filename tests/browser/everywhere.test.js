/** The tests that run in each browser. They share a file because Firefox takes seconds to start. */

import { after, before, describe } from "node:test";
import { testEntry } from "./everywhere/entry.js";
import { testGame } from "./everywhere/game.js";
import { testOptions } from "./everywhere/options.js";
import { testScreens } from "./everywhere/screens.js";
import { BROWSERS, startServer } from "./harness.js";
import { openPlayground } from "./site.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    const playground = (t, { url = server.url, ...options } = {}) => openPlayground(t, browser, url, options);
    for (const declare of [testGame, testOptions, testEntry, testScreens]) declare(playground);
  });
}
