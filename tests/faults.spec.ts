// Each fault must end with nothing lost, a message and a way on.
import { expect, type Page } from "@playwright/test";

import * as user from "./support/page.ts";
import { test, withFault } from "./support/workers.ts";

const MINE = user.madeUp("mine", 24, 6);
const board = (page: Page) => user.card(page, "Leaderboard");
const drawn = (page: Page) => page.locator(".stage:not(.blank)");

async function run(page: Page, fragment: string): Promise<void> {
  await user.go(page, `view=evaluate&folds=2&${fragment}`);
  await user.press(page, "Run");
}

async function askForTable(page: Page): Promise<void> {
  await user.go(page, "view=data");
  await user.press(page, "Download links");
  await user.press(page, "TSV");
}

test.beforeEach(({ page }) => user.start(page, MINE));

test("a worker that panics, runs out of memory or dies is reported, and its job runs again", async ({ page }) => {
  const main = page.getByRole("main");
  await withFault(page, "panic", "Predict", () => user.go(page, "method=ease"));
  await expect(main).toContainText(/There is no result: .*a bug in Commensal, at \S+\.rs:\d+/);
  await user.press(page, "Run again");
  await user.candidates(page).first().waitFor();

  // The folds run in workers of the job's own worker.
  await withFault(page, "death", "Trials", () => run(page, "methods=ease"));
  await expect(main).toContainText("There is no result: the engine stopped");
  await user.press(page, "Run again");
  await expect(board(page)).toContainText("2 of 2");

  await withFault(page, "death", "Tabulate", () => askForTable(page));
  await expect(page.getByRole("alert")).toContainText("links.tsv was not saved: the engine stopped");

  const large = user.textFile("large.csv", `microbe,disease\n${"Dorea,gout\n".repeat(100_000)}`);
  await withFault(page, "full memory", "Import", () => user.replace(page, large));
  await expect(page.getByRole("alert").last()).toContainText(/The data is unchanged.*lack of memory/);
  await expect(page.getByRole("alertdialog")).toBeHidden();
  await page.reload();
  await expect(user.card(page, "Project")).toContainText(/Comparison.*Scores of ease/);
});

test("a job is cancelled at each stage, and can be asked for again", async ({ page }) => {
  const cancel = async (cue: string, ask: () => Promise<unknown>) => {
    await withFault(page, "silence", cue, ask);
    await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
    await user.idle(page);
  };
  const again = () => user.press(page, "Run again");

  await cancel("Reading the data", () => user.replace(page, user.madeUp("other", 9, 3)));
  await expect(page.locator(".dataset")).toHaveText("Data: mine.csv");

  await cancel("Computing similarities", () => user.go(page, "method=sabmda"));
  await cancel("BNNR", again);
  await again();
  const measure = () => user.press(page, "Measure hit rates");
  await user.go(page, "method=degree");
  await cancel("Worth", measure);
  await measure();
  await expect(user.candidates(page).first()).toContainText("%");

  for (const fragment of ["methods=ease", "task=sweep&method=ease&x=ridge=1,2"]) {
    await cancel("Evaluate", () => run(page, fragment));
    await again();
    await expect(board(page)).toContainText("2 of 2");
    await user.idle(page);
  }

  await cancel("Laying out", () => user.go(page, "view=explore&method=degree"));
  await again();
  await drawn(page).waitFor();

  const files: string[] = [];
  page.on("download", (file) => files.push(file.suggestedFilename()));
  await cancel("Writing the table", () => askForTable(page));
  await user.download(user.card(page, "Names"), "Download", "TSV");
  expect(files).toEqual(["names.tsv"]);
});

test("data dropped during a run leaves no stale result in any view", async ({ page }) => {
  // Each frame that names one dataset, and shows a name of an earlier one.
  const stale = await page.evaluateHandle(() => {
    const frames: string[] = [];
    const look = () => {
      const title = document.querySelector<HTMLElement>(".dataset")?.title;
      const names = document.querySelector("main")?.textContent.matchAll(/(mine|set\d) (bug|ill)/g) ?? [];
      frames.push(...[...names].filter(([, stem]) => `${stem}.csv` !== title).map(([name]) => name));
      requestAnimationFrame(look);
    };
    look();
    return frames;
  });
  // Each has more diseases than the last, so that earlier scores would not even fit.
  let sets = 0;
  const interrupt = async (cue: string, ask: () => Promise<unknown>) => {
    await withFault(page, "silence", cue, ask);
    const file = user.madeUp(`set${String(++sets)}`, 24, 6 + sets);
    await user.replace(page, file);
    await user.loaded(page, file.name);
    // The silenced job would never end by itself.
    await user.idle(page);
  };

  await interrupt("Predict", () => user.go(page, "method=ease"));
  await expect(user.candidates(page).first()).toContainText("set1 bug");
  await user.go(page, "method=walk&disease=set2 ill 7");
  await interrupt("Worth", () => user.press(page, "Measure hit rates"));
  await expect(user.candidates(page).first()).toContainText(/set2 bug[^%]*$/);
  await interrupt("Laying out", () => user.go(page, "view=explore&method=walk&scope=all"));
  await expect(page.locator(".caption")).toContainText("Diseases: 9.");
  await user.go(page, "view=explore&show=compare&method=walk");
  await user.card(page, "Ranks").waitFor();
  await interrupt("Predict", () => page.getByLabel("Against").selectOption("ease"));
  await expect(user.card(page, "Ranks")).toContainText("set4 bug");

  await run(page, "methods=ease");
  await expect(board(page)).toContainText("2 of 2");
  await user.idle(page);
  await interrupt("Evaluate", () => run(page, "task=sweep&method=ease&x=ridge=1,2"));
  await expect(board(page)).toHaveCount(0);
  await user.go(page, "view=evaluate&folds=2&methods=ease");
  await expect(board(page)).toHaveCount(0);
  expect(await stale.jsonValue()).toEqual([]);
});

test("a download outlives its view and other downloads", async ({ page }) => {
  await withFault(page, "silence", "Tabulate", () => askForTable(page));
  await user.download(page.getByRole("main"), "Download links", "CSV");
  await user.go(page, "view=evaluate");
  await expect(user.card(page, "Jobs")).toContainText("Writing links.tsv");
});

test("a panic on the main thread is reported, and a reload brings the project back", async ({ page }) => {
  // Saving a file expects to be able to make a link.
  await page.evaluate(() => {
    document.createElement = () => {
      throw new Error("refused");
    };
  });
  await askForTable(page);
  await expect(page.getByRole("alertdialog").getByText("It met a bug")).toBeVisible();
  await Promise.all([page.waitForEvent("load"), user.press(page, "Reload with the example")]);
  await user.loaded(page, "example");
  await user.press(page, "Open mine.csv");
  await user.loaded(page, "mine.csv");
});
