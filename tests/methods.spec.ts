import { writeFile } from "node:fs/promises";

import { expect, test } from "@playwright/test";

import { commensal } from "./support/native.ts";
import * as user from "./support/page.ts";

const MODELS = [
  ["mnnmda"],
  ["lrlshmda"],
  ["ntshmda"],
  ["katzhmda"],
  ["birwhmda"],
  ["mhclmda", "epochs=3", "hidden=8", "embedding=8"],
  ["amhmda", "epochs=1", "embedding=8"],
  ["sgjmda", "epochs=3", "embedding=8", "memory=8"],
  ["dsae-rf", "code=4", "clusters=2"],
];

test("each comparison method scores as on the command line", async ({ page }, info) => {
  const file = info.outputPath("links.tsv");
  await writeFile(file, commensal("inspect", "--rank=phylum", "--links=-"));
  await user.open(page, "method=degree");
  await user.replace(page, await user.diskFile(file));
  await user.loaded(page, "links.tsv");
  const card = page.getByRole("region", { name: "Candidates" });
  const numbers = (tsv: Buffer | string) => user.cells(tsv).slice(1).flatMap((row) => row.slice(1).map(Number));

  for (const [method, ...settings] of MODELS) {
    await page.goto(`./#device=cpu&method=${[method, ...settings].join("&set.")}`);
    await expect(page.getByLabel("Method")).toHaveValue(method);
    await user.idle(page);
    const ours = numbers((await user.download(card, "Download", "Every score (TSV)")).bytes);
    const flags = settings.map((setting) => `--set=${setting}`);
    const native = numbers(commensal("predict", file, `--method=${method}`, ...flags, "--device=cpu", "--matrix=-"));
    const mean = (values: number[]) => values.reduce((sum, value) => sum + Math.abs(value), 0) / values.length;
    expect(ours).toHaveLength(native.length);
    // A forest's splits can turn on the last digit of a feature.
    const tolerance = method === "dsae-rf" ? 0.05 : 1e-3;
    expect(mean(ours.map((score, at) => score - native[at])) / mean(native), method).toBeLessThan(tolerance);
  }
});
