import { expect, type Locator, type Page, test } from "@playwright/test";

import { card, cells, download, press } from "./support/page.ts";

const RESULTS = `feature,metadata,value,coef,qval
Faecalibacterium.prausnitzii,group,ill,-0.5,0.001
Escherichia.coli,group,ill,0.25,0.02
Bacteroides.fragilis,group,ill,0.1,0.8
Dorea.longicatena,age,age,0.1,0.01
`;

const known = (page: Page): Locator => card(page, "What is known of your taxa");
const diseases = (page: Page): Locator => card(page, "Diseases that your taxa resemble");

test("a pasted list is compared with the chosen disease, and then with another", async ({ page }) => {
  await page.goto("./#ask=taxa");
  await page.getByLabel("Your taxa, one a line").fill("Blautia\ng__Roseburia\n<b>Nosuchia</b>");
  await press(page, "Compare");
  await expect(known(page).locator("tbody tr")).toHaveCount(3);
  await expect(known(page).getByRole("row", { name: "<b>Nosuchia</b>" })).toContainText("not recognised");
  await expect(diseases(page)).toContainText("taxa of the loaded data at your taxa's ranks (genus)");

  const link = diseases(page).getByRole("link").nth(1);
  const name = await link.innerText();
  await link.click();
  await expect(page.getByRole("figure")).toContainText(`Your taxa and the studies of ${name}`);
  const table = cells((await download(known(page), "Download", "TSV")).bytes);
  expect(table[2]?.slice(0, 6)).toEqual(["g__Roseburia", "Roseburia", "841", "", "", name]);
});

test("a dropped result table is asked about, and is not loaded as data", async ({ page }) => {
  await page.goto("./#ask=taxa");
  await card(page, "Your taxa").evaluate(async (target, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "results.csv"));
    // A drag over the window raises its own target, which must not cover the panel.
    document.body.dispatchEvent(new DragEvent("dragover", { dataTransfer, bubbles: true }));
    await new Promise(requestAnimationFrame);
    const { x, y } = target.getBoundingClientRect();
    const under = document.elementFromPoint(x + 30, y + 30);
    document.querySelector(".drop-zone")?.dispatchEvent(new DragEvent("dragleave"));
    under?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, RESULTS);
  await page.getByLabel("Which contrast?").selectOption("group");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(known(page).locator("tbody tr")).toHaveText([/lowered \(-0.500\)/, /raised \(0.250\)/]);
  await expect(diseases(page)).toContainText("the 3 taxa of your table that were tested");

  const threshold = page.getByLabel("Hits have qval below");
  await threshold.fill("2");
  await threshold.press("Enter");
  await expect(page.getByText("is not a number from 0 to 1")).toBeVisible();
  await threshold.fill("0.01");
  await threshold.press("Enter");
  await expect(known(page).locator("tbody tr")).toHaveCount(1);
  await expect(threshold).toBeFocused();
});
