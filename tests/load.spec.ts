import { readFile } from "node:fs/promises";

import { expect, test } from "@playwright/test";

import { hasRealData, realData } from "./support/native.ts";
import * as user from "./support/page.ts";

const LINKS = "microbe,disease\nAlpha,asthma\nBeta,asthma\nBeta,gout\n<b>x</b>,gout\n";

test.beforeEach(({ page }) => user.open(page, "method=degree"));

test("a dropped list replaces the example, and its names stay text", async ({ page }) => {
  await user.replace(page, user.textFile("mine.csv", LINKS));
  await user.loaded(page, "mine.csv");
  await expect(user.candidates(page)).toHaveText([/<b>x<\/b>/]);
});

test("files can be picked", async ({ page }) => {
  const file = { name: "picked.csv", mimeType: "text/csv", buffer: Buffer.from(LINKS) };
  await page.getByLabel("Open files").setInputFiles(file);
  await user.press(page, user.REPLACE);
  await user.loaded(page, "picked.csv");
  await user.show(page, "Data");
  await expect(page.getByRole("row", { name: /picked.csv/ })).toContainText("4");
});

test("a bad file is explained, and the data stays", async ({ page }) => {
  const before = await user.candidates(page).allTextContents();
  await user.replace(page, user.textFile("bad.csv", ",Asthma,Gout\nAlpha,1,0\nBeta,1O,1\nGamma,0,1\n"));
  await expect(page.getByRole("alert")).toContainText('bad.csv, row 3: "1O" under "Asthma"');
  expect(await user.candidates(page).allTextContents()).toEqual(before);
});

test("MDAID's scores are the authors'", async ({ page }) => {
  test.skip(!hasRealData, "COMMENSAL_DATA names no folder");
  await user.keepNamesAsTyped(page);
  const files = ["DS.csv", "MD_A.csv"].map((name) => user.diskFile(realData(`mdaid/${name}`)));
  await user.replace(page, ...(await Promise.all(files)));
  await user.loaded(page, "MD_A.csv");
  await page.goto("./#method=sabmda");
  const card = page.getByRole("region", { name: "Candidates" });
  await expect(page.getByLabel("Method")).toHaveValue("sabmda");
  await user.candidates(page).first().waitFor({ timeout: 0 });

  // Counted from the right, because two names hold a tab.
  const numbers = (tsv: Buffer) => {
    const [header, ...rows] = user.cells(tsv);
    return rows.flatMap((row) => row.slice(1 - header.length).map(Number));
  };
  const ours = numbers((await user.download(card, "Download", "Every score (TSV)")).bytes);
  const theirs = numbers(await readFile(realData("mdaid/sabmda-scores.tsv")));
  expect(ours).toHaveLength(theirs.length);
  const worst = ours.reduce((worst, x, i) => Math.max(worst, Math.abs(x - theirs[i])), 0);
  expect(worst).toBeLessThan(5e-4);
});
