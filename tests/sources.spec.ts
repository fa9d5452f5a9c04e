import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";

import { expect, type Page, test } from "@playwright/test";

import { hasRealData, realData } from "./support/native.ts";
import * as user from "./support/page.ts";

const LINKS = "microbe,disease\nDorea,asthma\nBlautia,gout\n";
const GITHUB = "https://raw.githubusercontent.com/**";
const headers = { "access-control-allow-origin": "*" };

const requests: string[] = [];
const server = createServer((request, reply) => {
  requests.push(request.url ?? "");
  if (request.url === "/links.csv") reply.writeHead(200, headers).end(LINKS);
  else if (request.url !== "/cut.csv") reply.writeHead(404, headers).end();
  else reply.writeHead(200, { ...headers, "content-length": 9999 }).write(LINKS, () => reply.destroy());
});

test.beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
});
test.afterAll(() => {
  server.close();
});

async function follow(page: Page, file: string): Promise<void> {
  const { port } = server.address() as AddressInfo;
  await page.goto(`./#view=data&data=http://127.0.0.1:${String(port)}/${file}`);
  await page.getByRole("dialog").waitFor();
}

test("a link's file is fetched only when the user agrees", async ({ page }) => {
  await follow(page, "links.csv");
  expect(requests).not.toContain("/links.csv");
  await user.press(page, "Fetch it");
  await user.press(page, user.REPLACE);
  await user.loaded(page, "links.csv");
});

for (const [file, cause] of [
  ["gone.csv", "error 404"],
  ["cut.csv", "cut off"],
]) {
  test(`a download that fails with ${cause} leaves the data`, async ({ page }) => {
    await follow(page, file);
    await user.press(page, "Fetch it");
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.locator(".dataset")).toHaveText("Data: example");
  });
}

test("a benchmark with another hash is refused", async ({ page }) => {
  await page.route(GITHUB, (route) => route.fulfill({ headers, body: LINKS }));
  await page.goto("./#view=data");
  await user.press(page, "The papers' benchmark");
  await expect(page.getByRole("alert")).toContainText("SHA-256");
});

test("the published benchmark loads", async ({ page }) => {
  test.skip(!hasRealData, "COMMENSAL_DATA names no folder");
  await page.route(GITHUB, (route) =>
    route.fulfill({ headers, path: realData(`mdaid/${basename(route.request().url())}`) }),
  );
  await page.goto("./#view=data");
  await user.press(page, "The papers' benchmark");
  await user.press(page, user.REPLACE);
  await expect(page.getByRole("region", { name: "Contents" })).toContainText("DS.csv");
});
