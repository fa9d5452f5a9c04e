// The memory of a Chromium tab, with its workers.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

import type { Page } from "@playwright/test";

const PERIOD_MS = 100;

/** Returns a function that gives the most resident megabytes since it was last called. */
export async function watchMemory(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const renderers = processes.filter(({ type }) => type === "renderer").map(({ id }) => id);
  let peak = 0;
  const sample = async () => {
    const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", renderers.join()]);
    peak = Math.max(peak, ...stdout.split("\n").map((kibibytes) => (Number(kibibytes) * 1024) / 1e6));
  };
  // A sample fails if the browser closes under it.
  const timer = setInterval(() => void sample().catch(() => 0), PERIOD_MS);
  page.once("close", () => {
    clearInterval(timer);
  });
  return async () => {
    await sample();
    const most = peak;
    peak = 0;
    return most;
  };
}
