import { expect, type Page, test } from "@playwright/test";

import * as user from "./support/page.ts";

/** Keeps the app's memory and the live blob addresses where a test can see them. */
function watch(): void {
  const addresses = new Set<string>();
  const [create, revoke] = [URL.createObjectURL.bind(URL), URL.revokeObjectURL.bind(URL)];
  URL.createObjectURL = (blob) => {
    const address = create(blob);
    addresses.add(address);
    return address;
  };
  URL.revokeObjectURL = (address) => {
    addresses.delete(address);
    revoke(address);
  };
  // A download's address is given up after half a minute.
  const later = setTimeout;
  Reflect.set(self, "setTimeout", (act: () => void, wait = 0) => later(act, wait === 30_000 ? 100 : wait));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiate(source, imports);
    Reflect.set(self, "watched", { addresses, memory: made.instance.exports.memory });
    return made;
  };
}

declare const watched: { addresses: Set<string>; memory: WebAssembly.Memory };

/** Five runs, under a seed that no result has yet: two rankings, two pictures and a file. */
async function round(page: Page, seed: number): Promise<void> {
  for (const view of ["method=ease", "view=explore&method=walk", "view=explore&method=walk&show=heat"]) {
    await user.go(page, `${view}&seed=${String(seed)}`);
    await user.idle(page);
  }
  await user.download(user.card(page, "Picture"), "Download", "SVG");
  // A project keeps its results, which is growth that the user asks for.
  await user.go(page, "view=data");
  for (const method of ["ease", "walk"]) await user.press(page, new RegExp(`^Delete Scores of ${method}`));
  await user.saved(page);
}

test("fifty runs do not grow the tab's memory", async ({ page, context }) => {
  await page.addInitScript(watch);
  await user.start(page, user.madeUp("mine", 150, 30));
  const browser = await context.newCDPSession(page);
  const measure = async () => {
    await expect.poll(() => page.evaluate(() => watched.addresses.size)).toBe(0);
    await expect.poll(() => page.workers().length).toBe(1);
    // Finalisers run between the two.
    for (let pass = 0; pass < 2; pass++) await page.requestGC();
    const { nodes, jsEventListeners: listeners } = await browser.send("Memory.getDOMCounters");
    const { usedSize: heap } = await browser.send("Runtime.getHeapUsage");
    return { nodes, listeners, heap, wasm: await page.evaluate(() => watched.memory.buffer.byteLength) };
  };

  // These fill the cache of recent results.
  for (let seed = 0; seed < 4; seed++) await round(page, seed);
  const before = await measure();
  for (let seed = 4; seed < 14; seed++) await round(page, seed);
  const after = await measure();
  expect(after.nodes).toBeLessThanOrEqual(before.nodes);
  expect(after.listeners).toBeLessThanOrEqual(before.listeners);
  // The fifty results alone would take more than this.
  expect(after.wasm - before.wasm).toBeLessThan(200_000);
  // The heap also holds the code that the browser goes on compiling.
  expect(after.heap - before.heap).toBeLessThan(1_000_000);
});
