// Playwright drives only its own build of Firefox, so this test uses Puppeteer.
import { writeFile } from "node:fs/promises";

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";

import { commensal } from "./support/native.ts";
import { cells } from "./support/page.ts";

test("in Firefox, a file is ranked as on the command line", async ({ baseURL }, info) => {
  const executablePath = process.env.FIREFOX;
  test.skip(!executablePath, "FIREFOX names no browser");
  const file = info.outputPath("links.tsv");
  await writeFile(file, commensal("inspect", "--rank=family", "--links=-"));
  const best = cells(commensal("predict", file, "--disease=obesity", "--top=5")).slice(1);

  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(`${baseURL ?? ""}#disease=obesity`);
    const rows = "[aria-label=Candidates] tbody tr";
    await page.waitForSelector(rows);
    await (await page.$("header input[type=file]" as "input"))?.uploadFile(file);
    await page.locator("dialog[open] .primary").click();
    await page.waitForSelector('.dataset[title="links.tsv"]');
    const first = await page.waitForSelector(`${rows} a > span`);
    expect(best.map((row) => row[2])).toContain(await first?.evaluate((name) => name.textContent));
  } finally {
    await browser.close();
  }
});
