import { expect, type Page, test } from "@playwright/test";

import * as user from "./support/page.ts";

const LINKS = user.textFile(
  "links.csv",
  [
    "microbe,disease,body site",
    "Clostridium difficile,asthma,feces",
    "Clostridioides difficile,gout,feces",
    "Firmicutes,asthma,saliva",
    "Akkermansia muciniphilla x,gout,feces",
  ].join("\n"),
);

const fact = (page: Page, heading: string) => page.locator(`dt:text-is("${heading}") + dd`);

test.beforeEach(async ({ page }) => {
  await page.goto("./#view=data");
  await user.loaded(page, "example");
  await user.replace(page, LINKS);
  await user.loaded(page, "links.csv");
});

test("synonyms merge, and a merge can be undone and restored", async ({ page }) => {
  await expect(fact(page, "Microbes")).toHaveText(/^3 /);
  await user.press(page, "Keep apart: Clostridium difficile");
  await expect(fact(page, "Microbes")).toHaveText(/^4 /);
  await user.press(page, "Undo");
  await expect(fact(page, "Microbes")).toHaveText(/^3 /);
});

test("an unknown name is kept until it is corrected", async ({ page }) => {
  await expect(fact(page, "Microbes")).toHaveText(/^3 \(2 found/);
  await page.getByRole("link", { name: "Unmatched" }).click();
  await page.getByLabel("Correct Akkermansia").fill("Akkermansia muciniphila");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Microbes")).toHaveText(/^3 \(3 found/);
});

test("a filter leaves reports out and counts them", async ({ page }) => {
  await page.getByLabel("saliva (1)").check();
  await expect(fact(page, "Links")).toHaveText(/^1 /);
  await expect(page.getByRole("region", { name: "Filters" })).toContainText("3: another body site");
});

test("a second option keeps one that is still loading", async ({ page }) => {
  const options = [page.getByLabel("Roll up to genus"), page.getByLabel("feces (3)")];
  const boxes = await Promise.all(options.map((option) => option.elementHandle()));
  await page.evaluate((boxes) => {
    for (const box of boxes) (box as HTMLElement).click();
  }, boxes);
  await expect(user.card(page, "Filters")).toContainText("1: another body site");
  await user.idle(page);
  for (const option of options) await expect(option).toBeChecked();
});

test("a sheet about one disease is asked about, and added", async ({ page }) => {
  await user.drop(page, user.textFile("mine.csv", "taxon,p\nDorea,0.01\nBlautia,0.02\n"));
  await user.press(page, "Add to the data");
  await expect(page.getByRole("dialog")).toContainText("Blautia");
  await page.getByLabel("Your answer").fill("psoriasis");
  await user.press(page, "Continue");
  await user.loaded(page, "links.csv + mine.csv");
  await expect(fact(page, "Diseases")).toHaveText(/^3 /);
  await expect(fact(page, "Links")).toHaveText(/^6 /);
});

test("an unclear matrix is asked about, and Cancel changes nothing", async ({ page }) => {
  await user.replace(page, user.textFile("bare.csv", "1,0,1\n0,1,1\n"));
  await expect(page.getByRole("dialog", { name: "How should bare.csv be read?" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(fact(page, "Links")).toHaveText(/^4 /);
});
