import { expect, type Page, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";

const { card } = user;

/** The first candidates as "disease: microbe", from the page's download and the command line. */
async function bothRankings(page: Page, ...flags: string[]): Promise<string[][]> {
  const file = await user.download(card(page, "Candidates"), "Download", "TSV");
  return [file.bytes, commensal("predict", ...flags)].map((table) =>
    user.cells(table).slice(1, 11).map((row) => `${row[0]}: ${row[2]}`),
  );
}

test("a candidate has reasons and a hit rate, and a reason leads to studies", async ({ page }) => {
  await user.open(page, "disease=asthma");
  await expect(user.candidates(page).first()).toContainText("%");
  await user.candidates(page).first().getByRole("link").click();
  const pair = card(page, "Selected pair");
  await expect(pair).toContainText(/Rank 1 for this disease.*were hidden links/);
  await expect(pair.getByRole("link", { name: "Search PubMed" })).toHaveAttribute("href", /asthma/);
  await expect(pair).toContainText(/In its other diseases.*\d+ (lowered|raised)/);

  await user.candidates(page).filter({ hasText: "nown in" }).filter({ hasNotText: " of the " }).first().getByRole("link").click();
  await pair.getByRole("listitem").getByRole("link").first().click();
  await expect(pair).toContainText("A known link");
  await expect(pair.getByRole("row").nth(1)).toContainText(/raised|lowered/);
});

for (const [fragment, ...flags] of [
  ["ask=microbe&microbe=Dorea", "--microbe=Dorea"],
  ["ask=overall&rank=species", "--overall", "--candidate-rank=species"],
  ["ask=overall&order=specific", "--overall", "--order=specific"],
  ["disease=asthma&order=specific", "--disease=asthma", "--order=specific"],
  ["ask=new&disease=asthma", "--new-disease=asthma"],
]) {
  test(`${fragment} is answered as on the command line`, async ({ page }) => {
    await user.open(page, `method=ease&${fragment}`);
    const [ours, native] = await bothRankings(page, "--method=ease", ...flags);
    expect(ours).toEqual(native);
  });
}

test("a new disease's hit rates are the command line's", async ({ page }) => {
  await user.open(page, "method=degree&ask=new&disease=COVID-19");
  await user.press(page, "Measure hit rates");
  await expect(user.candidates(page).first()).toContainText("%");
  const file = await user.download(card(page, "Candidates"), "Download", "TSV");
  const native = user.cells(commensal("predict", "--method=degree", "--new-disease=COVID-19", "--hit-rates"));
  const rates = (rows: string[][]) => rows.slice(0, 21).map((row) => row[native[0].indexOf("hit_rate")]);
  expect(rates(user.cells(file.bytes))).toEqual(rates(native));
  expect(rates(native)[0]).toBe("hit_rate");
});

test("hidden links are marked, and any ontology term can be ranked for", async ({ page }) => {
  await user.open(page, "method=walk&ask=new&disease=asthma");
  await expect(card(page, "Candidates").getByRole("status")).toContainText(/[1-9]\d* of the top 20/);
  await page.getByLabel("Ontology term").fill("sarcoidosis");
  await page.keyboard.press("Enter");
  await card(page, "New disease").getByRole("link", { name: "sarcoidosis", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("sarcoidosis");
  await expect(user.candidates(page)).toHaveCount(20);

  await user.press(page, "Measure hit rates");
  await expect(user.candidates(page).first()).toContainText("%");
});

test("another source marks candidates, and leaves the data as it is", async ({ page }) => {
  await user.open(page, "disease=asthma");
  const name = await user.candidates(page).nth(2).locator("a > span").first().textContent();
  await user.drop(page, user.textFile("other.csv", `microbe,disease\n${name ?? ""},Asthma\n`));
  await user.press(page, "Check candidates against it");
  await expect(user.candidates(page).nth(2)).toContainText("in other.csv");
  await expect(card(page, "Candidates").getByRole("status")).toContainText("1 of the top 20");
  await expect(page.locator(".dataset")).toHaveText("Data: example");
});

test("another source is rolled up with the data", async ({ page }) => {
  await user.start(page, user.textFile("mine.csv", "microbe,disease\nDorea,gout\nBlautia,asthma\nDorea,asthma\n"));
  await user.drop(page, user.textFile("other.csv", "microbe,disease\nBlautia obeum,gout\n"));
  await user.press(page, "Check candidates against it");
  await user.go(page, "disease=gout&method=degree");
  await expect(card(page, "Candidates").getByRole("status")).toContainText("other.csv");
  await expect(user.candidates(page)).not.toContainText("in other.csv");
  await user.show(page, "Data");
  await page.getByLabel("Roll up to genus").check();
  await user.show(page, "Predict");
  await expect(user.candidates(page)).toContainText("in other.csv");
});

test("a link to a low candidate of the example gives its exact rank", async ({ page }) => {
  const microbe = "Fusobacterium nucleatum";
  await user.open(page, new URLSearchParams({ disease: "asthma", microbe }).toString());
  const rows = user.cells((await user.download(card(page, "Candidates"), "Download", "TSV")).bytes);
  const rank = Number(rows.find((row) => row[2] === microbe)?.[1]);
  expect(rank).toBeGreaterThan(100);
  await expect(page.getByText(`Rank ${String(rank)} for this disease`)).toBeVisible();
});
