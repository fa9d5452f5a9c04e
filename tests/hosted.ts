// Has a hosted site rank a file: `node tests/hosted.ts URL LINKS.csv CANDIDATE`, for `./dev package`.
import { chromium, expect } from "@playwright/test";

import * as user from "./support/page.ts";

const [baseURL, path, candidate] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ baseURL });
  await user.open(page);
  const file = await user.diskFile(path);
  await user.replace(page, file);
  await user.loaded(page, file.name);
  await page.goto("./#disease=gout");
  await expect(user.candidates(page)).toContainText([candidate], { timeout: 60_000 });
} finally {
  await browser.close();
}
