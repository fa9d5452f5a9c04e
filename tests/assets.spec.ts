// The site's own files: versioned, missing or corrupt.
import { expect, type Page, test } from "@playwright/test";

import * as user from "./support/page.ts";

/** Serves some files as missing or scrambled after their first bytes, until the result is called. */
async function spoil(page: Page, files: string, how: "missing" | "corrupt"): Promise<() => Promise<void>> {
  await page.context().route(`**/${files}`, async (route) => {
    if (how === "missing") return route.fulfill({ status: 404 });
    const response = await route.fetch();
    const body = await response.body();
    body.subarray(16).reverse();
    await route.fulfill({ response, body });
  });
  return () => page.context().unrouteAll();
}

test("every script and asset has an address that changes with its content", async ({ page, context }) => {
  const paths: string[] = [];
  context.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await user.open(page, "method=degree");
  const versioned = paths.filter((path) => !/(\/|icon\.svg|start\.js)$/.test(path));
  expect(versioned.join()).toContain("worker_bg.wasm");
  expect(versioned.filter((path) => !/-[0-9a-f]{12,16}[/._]/.test(path))).toEqual([]);
});

for (const how of ["missing", "corrupt"] as const) {
  test(`a ${how} file of the site is reported, and the page goes on once it is back`, async ({ page }) => {
    for (const file of ["app-*.js", "app-*.wasm"]) {
      const mend = await spoil(page, file, how);
      await page.goto("./");
      await expect(page.getByRole("alertdialog").getByText("It could not be loaded")).toBeVisible();
      await mend();
    }
    await user.press(page, "Reload");
    await user.loaded(page, "example");

    for (const file of ["start-worker.js", "worker.js", "worker_bg.wasm"]) {
      const mend = await spoil(page, file, how);
      await user.go(page, `method=degree&seed=${String(file.length)}`);
      await expect(user.card(page, "Candidates")).toContainText("Reload the page");
      await mend();
    }
    await user.press(page, "Run again");
    await user.candidates(page).first().waitFor();

    const mine = user.madeUp("mine", 9, 3);
    for (const file of ["ontology", "taxonomy"]) {
      const mend = await spoil(page, `${file}.tsv.gz`, how);
      await user.replace(page, mine);
      await expect(page.getByRole("alert").last()).toContainText(new RegExp(`The data is unchanged.*${file}.*reload the page`, "i"));
      await mend();
    }
    await user.replace(page, mine);
    await user.loaded(page, "mine.csv");
  });
}

test("the example is computed if its prebuilt file is corrupt, and offered if the engine is gone too", async ({ page }) => {
  const mend = await spoil(page, "assets-*/*", "missing");
  await page.goto("./#method=degree");
  await expect(page.getByRole("alert")).toContainText("Reload the page");
  await mend();
  await spoil(page, "example.bin", "corrupt");
  await user.press(page, "Load the example");
  await expect(user.candidates(page)).toHaveCount(20);
});
