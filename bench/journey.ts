// Takes one tab through the features in turn, for `./dev bench scale`.
import { errors, type Page } from "@playwright/test";

import * as user from "../tests/support/page.ts";
import { watchMemory } from "./memory.ts";

export interface Plan {
  files: string[];
  taxa: string;
  /** A feature, or a method with its settings as in a link. The data is imported and ranked first. */
  steps: string[];
  /** The seconds after which a method is cancelled. */
  limit: number;
}

/** What a step came to: its figures, or else why it has none. */
type Result = { seconds: number; megabytes: number; longest_task_ms: number } | string;

const { card, go } = user;

async function painted(page: Page, fragment: string): Promise<void> {
  await go(page, `view=explore&${fragment}`);
  await page.locator(".stage:not(.blank) canvas[aria-busy=false]").waitFor();
}

const FEATURES: Partial<Record<string, (page: Page, plan: Plan) => Promise<unknown>>> = {
  graph: (page) => painted(page, "scope=all"),
  "heat map": (page) => painted(page, "show=heat"),
  async match(page, { taxa }) {
    await go(page, "ask=taxa");
    await page.getByLabel("Your taxa, one a line").fill(taxa);
    await user.press(page, "Compare");
    await card(page, "What is known of your taxa").locator("tbody tr").first().waitFor();
  },
  async evaluation(page) {
    await go(page, "view=evaluate&methods=stack");
    await user.press(page, "Run");
    await card(page, "Leaderboard").waitFor();
    await user.idle(page);
  },
  async report(page) {
    await go(page, "");
    await user.download(card(page, "Candidates"), "Download", "Report (HTML)");
  },
  async "every score"(page) {
    await go(page, "");
    await user.download(card(page, "Candidates"), "Download", "Every score (TSV)");
  },
  async save(page) {
    await go(page, "view=data");
    await Promise.all([page.waitForEvent("download"), user.press(page, "Download project")]);
  },
  async reopen(page) {
    await go(page, "");
    await page.reload();
    await user.candidates(page).first().waitFor();
  },
};

/** Returns why there is no ranking, if there is none. */
async function rank(page: Page, method: string, limit: number): Promise<string | undefined> {
  await go(page, `method=${method}`);
  const stopped = page.getByRole("status").filter({ hasText: "There is no result" });
  try {
    await user.candidates(page).or(stopped).first().waitFor({ timeout: 1000 * limit });
  } catch (error) {
    if (!(error instanceof errors.TimeoutError)) throw error;
    await user.press(page, "Cancel");
    return `over ${String(limit)} s`;
  }
  return (await stopped.isVisible()) ? "refused" : undefined;
}

/** Times a step, once whatever the last one set off has ended. */
async function measure(page: Page, peak: () => Promise<number>, step: () => Promise<unknown>): Promise<Result> {
  await user.idle(page);
  await peak();
  await page.evaluate(() => {
    sessionStorage.setItem("longest", "0");
  });
  const start = performance.now();
  const outcome = await step();
  const seconds = (performance.now() - start) / 1000;
  const longest_task_ms = Number(await page.evaluate(() => sessionStorage.getItem("longest")));
  return typeof outcome === "string" ? outcome : { seconds, megabytes: await peak(), longest_task_ms };
}

export async function journey(page: Page, json: string): Promise<Record<string, Result>> {
  const plan = JSON.parse(json) as Plan;
  await page.addInitScript(() => {
    new PerformanceObserver((tasks) => {
      const durations = tasks.getEntries().map((task) => task.duration);
      sessionStorage.setItem("longest", String(Math.max(Number(sessionStorage.getItem("longest")), ...durations)));
    }).observe({ type: "longtask" });
  });
  await page.goto("./#view=data");
  await user.loaded(page, "example");
  const peak = await watchMemory(page);
  const files = await Promise.all(plan.files.map(user.diskFile));
  await user.drop(page, ...files);

  const results: Record<string, Result> = {};
  results.import = await measure(page, peak, async () => {
    await user.press(page, user.REPLACE);
    await user.loaded(page, files[0].name);
  });
  for (const step of ["stack", ...plan.steps]) {
    const feature = FEATURES[step];
    results[step] = await measure(page, peak, () => (feature ? feature(page, plan) : rank(page, step, plan.limit)));
    await go(page, "view=data");
    await user.saved(page);
  }
  return results;
}
