import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, type Page, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";

const board = (page: Page) => page.getByRole("region", { name: "Leaderboard" });

async function run(page: Page, fragment: string): Promise<void> {
  await page.goto(`./#view=evaluate&${fragment}`);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await board(page).waitFor();
  await user.idle(page);
}

test("the leaderboard is the command line's, with degree and a verdict", async ({ page }) => {
  await run(page, "methods=ease,walk&folds=5");
  await expect(board(page)).toContainText(/walk .* simply counting links/);
  const { methods } = JSON.parse(
    commensal("evaluate", "--method=ease,walk", "--folds=5", "--json"),
  ) as { methods: Record<string, { average_precision: number }> };
  expect(Object.keys(methods).sort()).toEqual(["degree", "ease", "walk"]);
  for (const [name, { average_precision }] of Object.entries(methods)) {
    const row = board(page).getByRole("row", { name: new RegExp(`^${name}`) });
    expect(Number(await row.getByRole("cell").first().textContent())).toBeCloseTo(average_precision, 2);
    await expect(row).toContainText("5 of 5");
  }
  await expect(page.getByRole("figure")).toHaveCount(3);
  const figure = await user.download(page.getByRole("figure").first(), "Download", "SVG");
  expect(figure.bytes.toString()).toContain("<svg");
});

test("an as-published figure is labelled, and stands beside the leak-free one", async ({ page }) => {
  await run(page, "methods=sabmda&folds=2&protocol=as-published&method=sabmda&set.stages=bnnr");
  await expect(board(page).getByRole("rowheader")).toContainText(["leak-free", "leak-free", "as published"]);
  await expect(page.getByRole("figure")).toHaveCount(4);
});

test("cancelling ends every worker, and keeps the finished folds", async ({ page }) => {
  await page.goto("./#view=evaluate&methods=sabmda&folds=50");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await board(page).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await expect(board(page)).toContainText("of 50");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("a setting is swept", async ({ page }) => {
  await page.goto("./#view=evaluate&task=sweep&method=ease&folds=2");
  await page.getByLabel("Vary").selectOption("ridge");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(board(page).getByRole("rowheader", { name: /ridge/ })).toHaveCount(3);
  await expect(page.getByRole("figure")).toContainText("ridge");
});

test("another program's scores join the leaderboard, but only on their own folds", async ({ page }) => {
  const folder = await mkdtemp(join(tmpdir(), "folds-"));
  commensal("evaluate", "--folds=2", "--export-folds", folder);
  // Any complete matrix will do as scores.
  const matrix = commensal("predict", "--method=walk", "--matrix=-");
  const files = [
    await user.diskFile(join(folder, "stamp.tsv")),
    ...[0, 1].map((fold) => user.textFile(`fold-${String(fold)}-scores.tsv`, matrix)),
  ];

  await user.open(page, "methods=degree&folds=3");
  await user.drop(page, ...files);
  await expect(page.getByRole("alert")).toContainText("The scores were refused");

  await user.open(page, "methods=degree&folds=2");
  await user.drop(page, ...files);
  await expect(board(page)).toContainText("external, not checked for leaks");
});
