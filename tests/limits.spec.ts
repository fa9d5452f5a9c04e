// Work that is too large for the page, or long.
import { execSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

import { expect, test } from "@playwright/test";

import * as user from "./support/page.ts";
import { serve } from "./support/server.ts";

const RELEASE = fileURLToPath(new URL("../target/release", import.meta.url));

test("work that cannot fit is refused with a command, and the page goes on", async ({ page }) => {
  await user.start(page, user.madeUp("my", 22_000, 3));
  const command = page.locator(".empty code:visible");

  await user.go(page, "method=sabmda&set.tau=5");
  await expect(page.getByText(/SABMDA on 22000 microbes and 3 diseases needs about [\d.]+ GB/)).toBeVisible();
  await expect(command).toHaveText(
    "commensal predict my.csv --method sabmda --set tau=5 --seed 0 --save result.commensal",
  );

  await user.go(page, "view=evaluate&methods=sabmda,ease&folds=3&protocol=as-published&method=sabmda&set.tau=5");
  await user.press(page, "Run");
  await expect(command).toHaveText(
    "commensal evaluate my.csv --method 'sabmda,ease' --set sabmda.tau=5 --protocol as-published" +
      " --split links --folds 3 --seed 0 --save result.commensal",
  );

  await user.go(page, "method=walk");
  await user.candidates(page).first().waitFor();
});

const onSmallDevice = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the names in it.
  baseURL: async ({}, use) => {
    const { url, server } = await serve("Object.defineProperty(navigator, 'deviceMemory', { value: 0.02 });");
    await use(url);
    server.close();
  },
});

onSmallDevice("the offered commands make results that the page then shows", async ({ page }, info) => {
  const file = user.madeUp("my own", 2000, 6);
  await writeFile(info.outputPath(file.name), file.bytes);
  await user.start(page, file);
  const runNatively = async () => {
    await expect(page.getByText(/SABMDA .* the limit here is 10 MB/)).toBeVisible();
    const command = await page.locator(".empty code:visible").innerText();
    execSync(command, { cwd: info.outputPath(), env: { PATH: RELEASE }, stdio: "pipe" });
    await user.drop(page, await user.diskFile(info.outputPath("result.commensal")));
  };

  await user.go(page, "method=sabmda&set.stages=bnnr");
  await runNatively();
  await user.candidates(page).first().waitFor();
  await expect(page.getByLabel("Method")).toHaveValue("sabmda");

  await user.go(page, "view=evaluate&methods=sabmda&folds=2&method=sabmda&set.stages=bnnr");
  await user.press(page, "Run");
  await runNatively();
  await expect(user.card(page, "Leaderboard")).toContainText("2 of 2");
});

test("a long job says how long it will take", async ({ page }) => {
  await page.goto("./#method=sabmda&set.exact=true&set.steps=100000");
  await expect(user.card(page, "Jobs")).toContainText(/about \d+ (minutes|hours) left/);
  await user.press(page, "Cancel");
  await user.idle(page);
});
