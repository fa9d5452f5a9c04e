// Times a task in Chromium and prints the figures as JSON: `node bench/page.ts TASK ARG...`.
import { chromium, type Page } from "@playwright/test";

import * as user from "../tests/support/page.ts";
import { serve } from "../tests/support/server.ts";
import { journey } from "./journey.ts";
import { watchMemory } from "./memory.ts";

type Figures = Record<string, number>;

/** The name and time, in milliseconds, of each mark in the page. */
const marks = (): [string, number][] =>
  performance.getEntriesByType("mark").map((mark) => [mark.name, mark.startTime]);

const lastMark = (times: [string, number][], name: string): number =>
  times.findLastIndex(([marked]) => marked === name);

/** Marks as "shown" each moment at which `selector` comes to match. */
async function markWhenShown(page: Page, selector: string): Promise<void> {
  await page.evaluate((selector) => {
    let last = document.querySelector(selector);
    new MutationObserver(() => {
      const now = document.querySelector(selector);
      if (now && now !== last) performance.mark("shown");
      last = now;
    }).observe(document.body, { childList: true, subtree: true });
  }, selector);
}

/** Marks the start of each stage that the job bar names. */
async function markStages(page: Page): Promise<void> {
  await page.getByRole("region", { name: "Jobs", includeHidden: true }).evaluate((bar) => {
    let last = "";
    new MutationObserver(() => {
      const now = bar.querySelector(".quiet")?.textContent ?? last;
      if (now !== last) performance.mark(now);
      last = now;
    }).observe(bar, { childList: true, characterData: true, subtree: true });
  });
}

/** From dropped files to a ranking on screen, with names as typed; also the seconds of each stage. */
async function predict(page: Page, method: string, ...paths: string[]): Promise<Figures> {
  await user.open(page);
  await user.keepNamesAsTyped(page);
  // The drop stops this method's run on the example.
  await page.goto(`./#method=${method}`);
  const files = await Promise.all(paths.map(user.diskFile));
  await markWhenShown(page, "[aria-label=Candidates] tbody tr");
  await markStages(page);
  const peak = await watchMemory(page);
  await user.replace(page, ...files);
  await user.loaded(page, files[0].name);
  await user.candidates(page).first().waitFor();

  const times = await page.evaluate(marks);
  const run = times.slice(lastMark(times, "drop"), lastMark(times, "shown") + 1);
  const stages = run.slice(1).map(([, end], at): [string, number] => [run[at][0], (end - run[at][1]) / 1000]);
  return {
    seconds: stages.reduce((sum, [, seconds]) => sum + seconds, 0),
    megabytes: await peak(),
    ...Object.fromEntries(stages),
  };
}

/** From pressing Run to the last of ten folds, with names as typed. */
async function evaluate(page: Page, method: string, ...paths: string[]): Promise<Figures> {
  await user.open(page, `methods=${method}&method=degree`);
  await user.keepNamesAsTyped(page);
  const files = await Promise.all(paths.map(user.diskFile));
  await user.replace(page, ...files);
  await user.loaded(page, files[0].name);
  await user.show(page, "Evaluate");
  const start = performance.now();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("region", { name: "Leaderboard" }).waitFor();
  await user.idle(page);
  return { seconds: (performance.now() - start) / 1000 };
}

/** From dropped files to the Data view's account of them. */
async function load(page: Page, ...paths: string[]): Promise<Figures> {
  await page.goto("./#view=data");
  await user.loaded(page, "example");
  const files = await Promise.all(paths.map(user.diskFile));
  await user.replace(page, ...files);
  await user.loaded(page, files[0].name);
  const now = await page.evaluate(() => performance.now());
  const times = await page.evaluate(marks);
  return { seconds: (now - times[lastMark(times, "drop")][1]) / 1000 };
}

/** The median time from a click on a disease to its ranking, and the time to the first ranking. */
async function choose(page: Page, ...paths: string[]): Promise<Figures> {
  await user.open(page);
  const opened = await page.evaluate(() => performance.now());
  const files = await Promise.all(paths.map(user.diskFile));
  await user.replace(page, ...files);
  await user.loaded(page, files[0].name);
  await user.candidates(page).first().waitFor();
  await user.idle(page);
  await markWhenShown(page, "[aria-label=Candidates] tbody tr");
  const waits = [];
  for (let place = 1; place <= 9; place++) {
    const link = page.getByRole("complementary").getByRole("link").nth(place);
    await link.evaluate((link: HTMLElement) => {
      performance.mark("click");
      link.click();
    });
    await link.and(page.locator("[aria-current]")).waitFor();
    const times = await page.evaluate(marks);
    waits.push(times[lastMark(times, "shown")][1] - times[lastMark(times, "click")][1]);
  }
  return { example_ms: opened, choose_ms: waits.sort((a, b) => a - b)[4] };
}

/** Pans and zooms a picture of the Explore view. A frame's time lasts until it has been rendered. */
async function explore(page: Page, fragment: string, ...paths: string[]): Promise<Figures> {
  await user.open(page, "method=degree");
  await user.keepNamesAsTyped(page);
  const files = await Promise.all(paths.map(user.diskFile));
  await user.replace(page, ...files);
  await user.loaded(page, files[0].name);
  await user.candidates(page).first().waitFor();
  await user.idle(page);
  const times = await page.evaluateHandle(() => {
    const times = { frames: [] as number[], longest: 0 };
    new PerformanceObserver((tasks) => {
      times.longest = Math.max(times.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    const [ask, after] = [window.requestAnimationFrame.bind(window), new MessageChannel()];
    after.port1.onmessage = ({ data }: MessageEvent<number>) => times.frames.push(performance.now() - data);
    window.requestAnimationFrame = (paint) =>
      ask((time) => {
        after.port2.postMessage(performance.now());
        paint(time);
      });
    return times;
  });
  const start = performance.now();
  await page.goto(`./#method=degree&view=explore&${fragment}`);
  const painted = page.locator(".stage:not(.blank) canvas[aria-busy=false]");
  await painted.waitFor();
  const first_s = (performance.now() - start) / 1000;
  await times.evaluate((times) => (times.frames = []));
  for (const turn of [-60, -60, 60, 60]) {
    await page.mouse.move(500, 450);
    for (let step = 0; step < 8; step++) await page.mouse.wheel(0, turn);
    await page.mouse.down();
    await page.mouse.move(500 + 3 * turn, 450 + turn, { steps: 30 });
    await page.mouse.up();
    await painted.waitFor();
  }
  const { frames, longest } = await times.jsonValue();
  const quantile = (share: number) => frames.sort((a, b) => a - b)[Math.floor(share * frames.length)];
  return { frame_ms: quantile(0.5), slow_frame_ms: quantile(0.95), longest_task_ms: longest, first_s };
}

const TASKS: Record<string, (page: Page, ...args: string[]) => Promise<object>> = { predict, evaluate, load, choose, explore, journey };

const [task, ...args] = process.argv.slice(2);
const { url, server } = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ baseURL: url });
  page.setDefaultTimeout(900_000);
  console.log(JSON.stringify(await TASKS[task](page, ...args)));
} finally {
  await browser.close();
  server.close();
}
