import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/support/server.ts",
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    // It ends in a sub-path, so open the page with `page.goto("./")`, not "/".
    baseURL: process.env.COMMENSAL_URL,
    launchOptions: { executablePath: process.env.CHROMIUM },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
