import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";

import { expect, type Locator, type Page, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";

const FIXTURE = "crates/engine/tests/fixtures/version-1.commensal";
const LINKS = user.textFile("mine.csv", "microbe,disease\nDorea,asthma\nDorea,gout\nBlautia,gout\nRothia,acne\n");

const card = (page: Page): Locator => user.card(page, "Project");
const kept = (page: Page): Locator =>
  page.getByRole("region", { name: "Kept in this browser" }).getByRole("listitem");

async function saved(page: Page, result = ""): Promise<void> {
  await user.show(page, "Data");
  await expect(card(page)).toContainText(result);
  await expect(card(page)).toContainText("Saved in this browser");
}

async function loadOwn(page: Page): Promise<void> {
  await page.goto("./#method=degree&view=data");
  await user.loaded(page, "example");
  await user.replace(page, LINKS);
  await user.loaded(page, "mine.csv");
}

async function rank(page: Page, method: string): Promise<void> {
  await user.show(page, "Predict");
  await page.getByLabel("Method").selectOption(method);
  await user.candidates(page).first().waitFor();
  await user.idle(page);
}

/** Keeps every write of a project file from ever finishing. */
const stallWrites = (page: Page): Promise<void> =>
  page.evaluate(() => {
    const put = Reflect.get(IDBObjectStore.prototype, "put");
    IDBObjectStore.prototype.put = function (this: IDBObjectStore, value: unknown, key?: IDBValidKey) {
      const linger = (): void => {
        this.count().onsuccess = linger;
      };
      if (this.name === "files") {
        linger();
        document.title = "writing";
      }
      return put.call(this, value, key);
    };
  });

/** Reloads, although the page must warn that work would be lost. */
async function reloadAnyway(page: Page): Promise<void> {
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([asked, page.reload()]);
}

test("data, settings and results survive a reload and a new visit, until deleted", async ({ page, context }) => {
  await loadOwn(page);
  await rank(page, "ease");
  await saved(page, "Scores of ease");
  await page.reload();
  await saved(page, "Scores of ease");

  const later = await context.newPage();
  await later.goto("./");
  await user.loaded(later, "mine.csv");
  await expect(later.getByLabel("Method")).toHaveValue("ease");
  await user.show(later, "Data");
  await user.press(later, "Delete mine.csv");
  await expect(kept(later)).toHaveCount(0);
  await later.goto("about:blank");
  await later.goto("./");
  await user.loaded(later, "example");
});

test("a project goes from the command line to the page and back, with its results", async ({ page }, info) => {
  await user.open(page);
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (/Ranking with|Comparing|Sweeping/.test(document.querySelector(".jobs")?.textContent ?? ""))
        document.title = "recomputed";
    }).observe(document.body, { childList: true, subtree: true });
  });
  await user.drop(page, await user.diskFile(FIXTURE));
  await user.loaded(page, "made-up.csv");
  await expect(page.getByLabel("Method")).toHaveValue("degree");
  await user.candidates(page).first().waitFor();
  await user.show(page, "Data");
  await user.press(page, /^Show Comparison/);
  await expect(page.getByRole("row", { name: /ease/i }).first()).toBeVisible();
  await user.show(page, "Data");
  await user.press(page, /^Show Sweep/);
  await expect(page.getByRole("figure").first()).toBeVisible();
  expect(await page.title()).not.toBe("recomputed");

  await user.show(page, "Data");
  const started = page.waitForEvent("download");
  await user.press(page, "Download project");
  const path = info.outputPath("back.commensal");
  await (await started).saveAs(path);
  expect(commensal("predict", path)).toBe(commensal("predict", FIXTURE));

  await writeFile(path, (await user.diskFile(path)).bytes.subarray(0, 500));
  await user.drop(page, await user.diskFile(path));
  await expect(page.getByRole("alert")).toContainText("back.commensal: this project file is damaged");
  await user.loaded(page, "made-up.csv");
});

test("two tabs of one project each keep their work", async ({ page, context }) => {
  await loadOwn(page);
  await saved(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await user.loaded(other, "mine.csv");
  await rank(page, "ease");
  await saved(page, "Scores of ease");
  await rank(other, "walk");
  await saved(other, "Scores of walk");
  await expect(other.getByRole("status")).toContainText("Another tab");
  await expect(kept(other)).toHaveCount(2);
  await page.reload();
  await saved(page, "Scores of ease");
  await other.reload();
  await saved(other, "Scores of walk");
});

test("a full store is reported, and loses neither the open work nor the saved", async ({ page, context, baseURL }) => {
  const browser = await context.newCDPSession(page);
  const limit = (quotaSize: number) => browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL ?? "").origin, quotaSize });
  await limit(1_000_000);
  await loadOwn(page);
  await saved(page);
  // A project holds its files, and these notes cannot be compressed.
  const rows = Array.from({ length: 2000 }, () => `Dorea,gout,${randomBytes(1000).toString("hex")}\n`);
  await user.replace(page, user.textFile("large.csv", `microbe,disease,notes\n${rows.join("")}`));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(kept(page)).toHaveText([/mine.csv/]);
  await limit(50_000_000);
  await user.press(page, "Save again");
  await expect(kept(page)).toHaveText([/large.csv/, /mine.csv/]);
});

test("a forbidden store is reported, and the project can still be downloaded", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await loadOwn(page);
  await expect(page.getByRole("alert")).toContainText("does not allow storage");
  const started = page.waitForEvent("download");
  await user.press(page, "Download project");
  expect(commensal("inspect", await (await started).path())).toContain("mine.csv");
  await reloadAnyway(page);
});

test("a reload during a save leaves the last whole version", async ({ page }) => {
  await loadOwn(page);
  await rank(page, "ease");
  await saved(page, "Scores of ease");
  await stallWrites(page);
  await page.evaluate(() => (document.title = ""));
  await user.press(page, /^Delete Scores of ease/);
  await expect(page).toHaveTitle("writing");
  await reloadAnyway(page);
  await saved(page, "Scores of ease");
});

test("a link restores public data as it was read, and asks for a private project", async ({ page, browser }) => {
  const stranger = await browser.newPage();
  await page.goto("./#view=data");
  await page.getByLabel("Keep names exactly as typed").check();
  await saved(page);
  await stranger.goto(page.url());
  await expect(stranger.getByLabel("Keep names exactly as typed")).toBeChecked();

  await user.replace(page, LINKS);
  await expect(card(page)).toContainText("The project file must go with it");
  await saved(page);
  await stranger.goto("about:blank");
  await stranger.goto(page.url());
  await user.loaded(stranger, "example");
  await expect(stranger.getByRole("alert")).toContainText("project file must go with it");
  await stranger.close();
});

test("a link to a public source fetches it", async ({ page, browser }) => {
  const stranger = await browser.newPage();
  const reply = { headers: { "access-control-allow-origin": "*" }, body: LINKS.bytes };
  for (const each of [page, stranger])
    await each.route("https://raw.githubusercontent.com/**", (route) => route.fulfill(reply));
  await page.goto("./#view=data");
  await user.press(page, "BugSigDB");
  await user.press(page, user.REPLACE);
  await saved(page);
  await stranger.goto(page.url());
  await user.loaded(stranger, "full_dump.csv");
  await stranger.close();
});

test("only looking at the example saves nothing and fetches no worker", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await user.open(page);
  await user.show(page, "Data");
  await expect(card(page)).toContainText("nothing to keep");
  expect(requests.filter((url) => url.includes("worker"))).toEqual([]);
});
