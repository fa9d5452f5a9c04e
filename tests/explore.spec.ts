import { expect, type Page, test } from "@playwright/test";

import { download, loaded, press, replace, show, textFile } from "./support/page.ts";

const LINKS = "microbe,disease\nRothia,asthma\nDorea,asthma\nDorea,gout\nBlautia,gout\nBlautia,acne\n";

const picture = (page: Page) => page.getByRole("region", { name: "Picture" });
const caption = (page: Page) => picture(page).locator(".caption");
const pair = (page: Page) => page.getByRole("region", { name: "Selected pair" });

async function explore(page: Page, fragment: string): Promise<void> {
  await page.goto(`./#view=explore&method=degree&${fragment}`);
  await loaded(page, "example");
  await replace(page, textFile("links.csv", LINKS));
  await loaded(page, "links.csv");
}

async function find(page: Page, name: string): Promise<void> {
  await page.getByRole("searchbox").fill(name);
  await page.keyboard.press("Enter");
}

test("the graph is searched, expanded, clicked and saved, and shares its selection", async ({ page }) => {
  await explore(page, "predictions=0");
  await find(page, "asthma");
  await expect(caption(page)).toContainText("Known links: 3 of 5. Predicted links: 0.");
  await page.getByLabel("Predictions").press("ArrowRight");
  await expect(caption(page)).toContainText("Known links: 4 of 5. Predicted links: 1.");

  // A search brings its node to the middle, where a click finds it again.
  await find(page, "blautia");
  await expect(pair(page)).toContainText("Not in the loaded data. Rank 1");
  await press(page, "Close");
  await picture(page).locator("canvas").click();
  await expect(pair(page)).toContainText("Blautia");
  await press(page, "Expand Blautia");
  await expect(caption(page)).toContainText("Known links: 5 of 5.");

  await press(page, "Fit");
  const svg = (await download(picture(page), "Download", "SVG")).bytes.toString();
  for (const words of ["Rothia", "Predicted", "Bacillota"]) expect(svg).toContain(`>${words}</text>`);
  const graphml = (await download(picture(page), "Download", "GraphML")).bytes.toString();
  expect(graphml.match(/>known</g)).toHaveLength(5);
  await show(page, "Predict");
  await expect(pair(page)).toContainText("Blautia");
});

test("the heat map zooms, opens a cell's evidence, and shows a similarity", async ({ page }) => {
  await page.goto("./#view=explore&method=degree&show=heat&sort=degree");
  await expect(caption(page)).toContainText("Rows:");
  const canvas = picture(page).locator("canvas");
  const hovered = async () => {
    await canvas.hover({ position: { x: 500, y: 300 } });
    return picture(page).locator(".tip").innerText();
  };
  const before = await hovered();
  await canvas.press("+");
  const after = await hovered();
  expect(after).not.toBe(before);
  await canvas.click({ position: { x: 500, y: 300 } });
  for (const name of after.split("\n").slice(0, 2)) await expect(pair(page)).toContainText(name);

  await page.getByLabel("Matrix").selectOption("Disease similarity, semantic or supplied");
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("Highest: 1.000");
  const png = await download(picture(page), "Download", "PNG");
  expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
});
