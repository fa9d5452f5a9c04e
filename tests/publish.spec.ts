import { expect, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";
import { order, test as faulty } from "./support/workers.ts";

const { card } = user;

test("a preview's table lists every candidate", async ({ page }) => {
  await user.open(page, "disease=asthma");
  const file = await user.download(card(page, "Candidates"), "Download", "TSV");
  const known = await user.download(card(page, "Known links"), "Download", "TSV");
  const { microbes } = JSON.parse(commensal("inspect", "--json")) as { microbes: number };
  expect(user.cells(file.bytes).length + user.cells(known.bytes).length - 2).toBe(microbes);
});

test("a table is saved as a workbook, and a figure as PNG", async ({ page }) => {
  await page.goto("./#view=explore&show=compare&method=degree&versus=ease");
  const { bytes } = await user.download(page.getByRole("figure"), "Download", "PNG");
  expect([bytes.toString("ascii", 1, 4), bytes.readUInt32BE(16)]).toEqual(["PNG", 2240]);
  await user.show(page, "Data");
  const book = await user.download(card(page, "Names"), "Download", "XLSX");
  expect(book.name).toBe("names.xlsx");
  expect(book.bytes.includes("xl/worksheets/sheet1.xml")).toBe(true);
});

faulty("a report and hit rates use the project's evaluation", async ({ page }) => {
  await user.start(page, user.madeUp("mine", 24, 6));
  await user.go(page, "view=evaluate&method=ease");
  await user.press(page, "Run");
  await expect(card(page, "Leaderboard")).toContainText("10 of 10");
  await user.idle(page);
  // Either would now hang if it tested a fold.
  await order(page, "silence", "Testing on held-out links");
  await user.show(page, "Predict");
  await expect(user.candidates(page).first()).toContainText("%");
  const report = await user.download(card(page, "Candidates"), "Download", "Report (HTML)");
  expect(report.bytes.toString()).toContain("over 10 folds");
});

test("a report's command repeats its ranking", async ({ page }) => {
  await user.open(page, "disease=asthma&method=degree&rank=genus");
  const file = await user.download(card(page, "Candidates"), "Download", "Report (HTML)");
  const report = await page.context().newPage();
  await report.setContent(file.bytes.toString());
  await expect(report.getByRole("figure")).toHaveCount(2);
  const ranking = await report.getByRole("table").first().innerText();
  const command = (await report.locator("pre").innerText()).split(" ");
  await report.setContent(commensal(...command.slice(1, -1), "-"));
  expect(await report.getByRole("table").first().innerText()).toBe(ranking);
});
