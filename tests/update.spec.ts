import { expect, test } from "@playwright/test";

import * as user from "./support/page.ts";

test("every script and asset has an address that changes with its content", async ({ page, context }) => {
  const paths: string[] = [];
  context.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await user.open(page, "method=degree");
  const versioned = paths.filter((path) => !/(\/|icon\.svg|start\.js)$/.test(path));
  expect(versioned.join()).toContain("worker_bg.wasm");
  expect(versioned.filter((path) => !/-[0-9a-f]{12,16}[/._]/.test(path))).toEqual([]);
});

test("a page whose worker has gone in an update asks for a reload", async ({ page, context }) => {
  await user.open(page);
  await context.route("**/assets-*/*", (route) => route.fulfill({ status: 404 }));
  await page.getByLabel("Method").selectOption("degree");
  await expect(page.getByRole("region", { name: "Candidates" })).toContainText("Reload the page");
});
