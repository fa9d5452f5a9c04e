import { expect, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";

test("two methods' rankings are compared, as on the command line", async ({ page }) => {
  await page.goto("./#view=explore&show=compare&disease=asthma&method=ease");
  await page.getByLabel("Against").selectOption("walk");
  const ranks = page.getByRole("region", { name: "Ranks" });
  await expect(ranks.getByRole("columnheader").last()).toHaveText("walk");
  const ours = user.cells((await user.download(ranks, "Download", "TSV")).bytes);
  const flags = ["--disease=asthma", "--top=25"];
  const native = user.cells(commensal("predict", ...flags, "--method=ease", "--versus=walk"));
  expect(ours).toEqual(native);

  const top = (method: string) => user.cells(commensal("predict", ...flags, `--method=${method}`)).slice(1).map((row) => row[2]);
  const shared = 50 - new Set([...top("ease"), ...top("walk")]).size;
  await expect(page.getByRole("figure")).toContainText(`${String(shared)} of the top 25 are shared`);

  await ranks.getByRole("link").first().click();
  await expect(page.getByRole("region", { name: "Selected pair" })).toContainText("Rank 1 ");
});
