import { expect, test } from "@playwright/test";

import * as user from "./support/page.ts";

test("loading, ranking and exploring only read the site's own files", async ({ page, context, baseURL }) => {
  const requests: string[] = [];
  context.on("request", (request) => {
    requests.push(`${request.method()} ${request.url()}${request.postData() ?? ""}`);
  });
  await user.open(page);
  await user.replace(page, user.textFile("secret.csv", "microbe,disease\nDorea,gout\nBlautia,gout\nDorea,acne\n"));
  await user.loaded(page, "secret.csv");
  await user.show(page, "Explore");
  await page.locator(".stage:not(.blank) canvas").waitFor();
  await user.idle(page);

  expect(requests.join()).toContain("taxonomy");
  const paths = requests.map((request) => request.replace(`GET ${baseURL ?? ""}`, ""));
  expect(paths.filter((path) => !/^[\w./-]*$/.test(path) || /secret|gout/.test(path))).toEqual([]);
});

test("the policy blocks inline and foreign scripts", async ({ page, context }) => {
  await context.route("https://scripts.invalid/**", (route) => route.fulfill({ body: "document.title = 'ran'" }));
  await user.open(page);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Content Security Policy/);
  await expect(page.addScriptTag({ url: "https://scripts.invalid/a.js" })).rejects.toThrow();
  await expect(page).toHaveTitle("Commensal");
});
