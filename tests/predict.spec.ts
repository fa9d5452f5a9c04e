import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import { candidates, cells, download, open } from "./support/page.ts";

test("it opens on the example, ranked, after less than 1 MB and no foreign request", async ({
  page,
  context,
  baseURL,
}) => {
  const bodies = new Map<string, Promise<Buffer>>();
  context.on("request", (request) => {
    bodies.set(request.url(), context.request.get(request.url()).then((reply) => reply.body()));
  });
  await open(page);
  await expect(candidates(page)).toHaveCount(20);
  await expect(page.getByRole("region", { name: "Known links" })).toContainText("lowered");

  expect([...bodies.keys()].filter((url) => !url.startsWith(baseURL ?? "?"))).toEqual([]);
  const sizes = (await Promise.all(bodies.values())).map((body) => gzipSync(body).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});

test("a disease is found by search, and Back returns to the last one", async ({ page }) => {
  await open(page);
  const title = page.getByRole("heading", { level: 1 });
  const first = await title.textContent();
  await page.getByRole("searchbox").fill("PARKIN");
  await page.keyboard.press("Enter");
  await expect(title).toHaveText(/Parkinson/);
  await page.goBack();
  await expect(title).toHaveText(first ?? "?");
});

test("the downloaded ranking is the command line's", async ({ page }) => {
  await open(page, "disease=asthma&method=sabmda&seed=1");
  const file = await download(page.getByRole("region", { name: "Candidates" }), "Download", "TSV");
  expect(file.name).toBe("asthma candidates.tsv");
  const [header, ...rows] = cells(file.bytes);
  const [nativeHeader, ...native] = cells(
    commensal("predict", "--method=sabmda", "--disease=asthma", "--top=9999"),
  );
  expect(header).toEqual(nativeHeader);
  expect(rows).toHaveLength(native.length);
  const scores = new Map(rows.map((row) => [row[2], Number(row[3])]));
  const errors = native.map((row) => Math.abs((scores.get(row[2]) ?? NaN) - Number(row[3])));
  expect(Math.max(...errors)).toBeLessThan(1e-4);
});

test("the method and its settings change the ranking, and survive a reload", async ({ page }) => {
  await open(page, "method=degree");
  const best = candidates(page).first();
  const byDegree = await best.textContent();
  await page.getByLabel("Method").selectOption("sabmda");
  await expect(best).not.toHaveText(byDegree ?? "");
  const byDefault = await best.textContent();

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("alpha").fill("-1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("alpha must be a number from");
  await page.getByLabel("alpha").fill("30");
  await page.keyboard.press("Enter");
  await expect(best).not.toHaveText(byDefault ?? "");
  const changed = await best.textContent();

  await page.reload();
  await expect(best).toHaveText(changed ?? "?");
  await expect(page.getByRole("button", { name: "Settings (1 changed)" })).toBeVisible();
});

test("Cancel ends the worker, and the page goes on", async ({ page }) => {
  await page.goto("./#method=sabmda&set.exact=true&set.steps=100000");
  const job = page.getByRole("region", { name: "Jobs" });
  await expect(job).toContainText("SVT");
  await job.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);

  await page.getByLabel("Method").selectOption("degree");
  await expect(candidates(page)).toHaveCount(20);
});

test("a network's stages, device and loss curves are shown", async ({ page }) => {
  await open(page, "method=daegcndf&device=cpu&set.gcn-epochs=40&set.embedding=8&set.code=4&set.encoder-epochs=2&set.forests=1&set.trees=10&set.layers=1");
  const training = page.getByRole("region", { name: "Training" });
  await expect(training).toContainText("CPU");
  await expect(training.getByRole("listitem").first()).toHaveText("Computing similarities");
  await expect(page.getByRole("figure")).toHaveCount(2);
});
