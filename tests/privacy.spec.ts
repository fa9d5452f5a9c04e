import type { IncomingMessage } from "node:http";

import { expect, test } from "@playwright/test";

import * as user from "./support/page.ts";
import { serve } from "./support/server.ts";

test("through a whole journey, the page and its workers only read the site's own files", async ({ browser }) => {
  // The site's server is also the browser's proxy, so it hears of every request, to whatever host.
  const { url, server } = await serve();
  const requests: string[] = [];
  const record = (request: IncomingMessage) => {
    const leaks = request.rawHeaders.filter((header) => /secret|cookie/i.test(header));
    requests.push(`${request.method ?? ""} ${request.url ?? ""}${leaks.join()}`);
  };
  server.prependListener("request", record).on("connect", record).on("upgrade", record);
  const page = await browser.newPage({ baseURL: url, proxy: { server: new URL(url).origin } });

  await user.start(page, user.madeUp("secret", 12, 4));
  await user.download(page.getByRole("main"), "Download links", "XLSX");
  await user.go(page, "disease=secret ill 1&microbe=secret bug 1");
  await user.idle(page);
  await user.download(user.card(page, "Candidates"), "Download", "Report (HTML)");
  await user.go(page, "ask=taxa");
  await page.getByLabel("Your taxa, one a line").fill("secret bug 1");
  await user.press(page, "Compare");
  await page.getByRole("figure").waitFor();
  await user.go(page, "view=explore");
  await user.download(user.card(page, "Picture"), "Download", "PNG");
  await user.go(page, "view=evaluate&folds=2");
  await user.press(page, "Run");
  await user.card(page, "Leaderboard").waitFor();
  await user.idle(page);
  await page.reload();
  await user.loaded(page, "secret.csv");
  await page.close();
  server.close();

  // Only workers fetch this.
  expect(requests.join()).toContain("worker_bg.wasm");
  // Chromium itself asks its maker about any form.
  const own = requests.filter((request) => request !== "CONNECT content-autofill.googleapis.com:443");
  const paths = own.map((request) => request.replace(`GET ${url}`, ""));
  expect(paths.filter((path) => !/^[\w./-]*$/.test(path) || path.includes("secret"))).toEqual([]);
});

test("the policy refuses inline script, and foreign script, workers and frames", async ({ page }) => {
  // Another port is another origin.
  const { url, server } = await serve();
  const asked: unknown[] = [];
  server.on("request", (request: IncomingMessage) => asked.push(request.url));
  await user.open(page);
  const refused = await page.evaluateHandle((src) => {
    const directives: string[] = [];
    addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    const add = (tag: string, properties: object) => document.body.append(Object.assign(document.createElement(tag), properties));
    add("script", { text: "document.title = 'ran'" });
    add("script", { src });
    add("iframe", { src });
    import(src).catch(() => 0);
    new Worker(URL.createObjectURL(new Blob([`importScripts("${src}")`])));
    return directives;
  }, `${url}start.js`);
  const expected = ["frame-src", "script-src-elem", "script-src-elem", "script-src-elem", "worker-src"];
  await expect.poll(async () => (await refused.jsonValue()).sort()).toEqual(expected);
  await expect(page).toHaveTitle("Commensal");
  expect(asked).toEqual([]);
  server.close();
});
