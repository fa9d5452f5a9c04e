import { expect, type Locator, test } from "@playwright/test";

import * as user from "./support/page.ts";

// With the default of ten folds, each also has more folds than links.
const DATA = {
  "one link": "Dorea,gout",
  "one disease": "Dorea,gout\nBlautia,gout\nRothia,gout",
  "every pair linked, so that all profiles are equal": "Dorea,gout\nDorea,acne\nRothia,gout\nRothia,acne",
};

for (const [name, rows] of Object.entries(DATA)) {
  test(`${name} gives a result or a reason in every view`, async ({ page }) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await user.start(page, user.textFile("odd.csv", `microbe,disease\n${rows}\n`));
    const main = page.getByRole("main");
    const check = async (fragment: string, result: Locator, act?: () => Promise<void>) => {
      await user.go(page, fragment);
      await act?.();
      await user.idle(page);
      await expect(result.or(main.getByText(/^There is no (result: .+|candidate)/)).first(), fragment).toBeVisible();
      // The markup holds the figures' coordinates too.
      expect(await main.innerHTML(), fragment).not.toMatch(/NaN|\binf\b|a bug|stopped/);
    };

    for (const fragment of ["", "ask=microbe", "ask=overall&order=specific", "ask=new"]) {
      await check(fragment, user.candidates(page));
    }
    await check("ask=taxa", main.getByRole("figure"), async () => {
      await page.getByLabel("Your taxa, one a line").fill("Dorea");
      await user.press(page, "Compare");
    });
    for (const fragment of ["scope=all", "layout=columns", "show=heat", "show=heat&matrix=microbes-fused&sort=clustering"]) {
      await check(`view=explore&${fragment}`, page.locator(".stage:not(.blank)"));
    }
    await check("view=explore&show=compare", user.card(page, "Ranks"));
    for (const fragment of ["", "folds=2", "folds=2&task=sweep&method=ease&x=ridge=1,2"]) {
      await check(`view=evaluate&${fragment}`, user.card(page, "Leaderboard"), () => user.press(page, "Run"));
    }
    expect(errors).toEqual([]);
  });
}
