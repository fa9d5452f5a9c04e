import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";

import * as user from "./support/page.ts";

const VIEWS: Record<string, (page: Page) => Promise<unknown>> = {
  "disease=asthma&microbe=Dorea": (page) => user.press(page, "Settings"),
  "ask=taxa&disease=asthma": () => Promise.resolve(),
  "view=explore&method=ease": (page) => page.locator("canvas").first().waitFor(),
  "view=explore&method=ease&show=heat": (page) => page.locator("canvas").first().waitFor(),
  "view=explore&method=ease&show=compare": (page) => page.getByRole("figure").waitFor(),
  "view=evaluate&methods=ease&folds=2": async (page) => {
    await user.press(page, "Run");
    await page.getByRole("region", { name: "Leaderboard" }).waitFor();
  },
  "view=data": () => Promise.resolve(),
};

for (const [fragment, prepare] of Object.entries(VIEWS)) {
  test(`${fragment} has no serious violation, light or dark`, async ({ page }) => {
    await page.goto(`./#${fragment}`);
    await user.loaded(page, "example");
    await prepare(page);
    await user.idle(page);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
      // Only colours differ between the two.
      if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
      const serious = (await axe.analyze()).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`);
      expect(serious).toEqual([]);
    }
  });
}
