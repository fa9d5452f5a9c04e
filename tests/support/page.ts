// What a user does on the page, for tests and benchmarks.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";

import type { Locator, Page } from "@playwright/test";

export interface TestFile {
  name: string;
  bytes: Buffer;
}

export const textFile = (name: string, text: string): TestFile => ({
  name,
  bytes: Buffer.from(text),
});

export const diskFile = async (path: string): Promise<TestFile> => ({
  name: basename(path),
  bytes: await readFile(path),
});

export const card = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

/** Invented links: each microbe has about half of the diseases. Every name starts with `stem`. */
export function madeUp(stem: string, microbes: number, diseases: number): TestFile {
  const rows = Array.from({ length: microbes * diseases }, (_, at) => [at % microbes, Math.floor(at / microbes)])
    .filter(([microbe, disease]) => (microbe + disease) % 3 === 0 || (microbe * disease) % 5 === 1)
    .map(([microbe, disease]) => `${stem} bug ${String(microbe)},${stem} ill ${String(disease)}`);
  return textFile(`${stem}.csv`, ["microbe,disease", ...rows].join("\n"));
}

export const candidates = (page: Page): Locator => card(page, "Candidates").locator("tbody tr");

/** Opens the page at a fragment, and waits for the example's ranking. */
export async function open(page: Page, fragment = ""): Promise<void> {
  await page.goto(`./#${fragment}`);
  await candidates(page).first().waitFor();
}

export async function show(page: Page, view: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name: view }).click();
}

/** Changes the view and the settings in the address, and keeps the data. */
export const go = (page: Page, fragment: string): Promise<void> =>
  page.evaluate(async (fragment) => {
    const entries = new URLSearchParams(fragment);
    const project = new URLSearchParams(location.hash.slice(1)).get("project");
    if (project) entries.set("project", project);
    location.hash = entries.toString();
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve)));
  }, fragment);

/** Drops files on the page. */
export async function drop(page: Page, ...files: TestFile[]): Promise<void> {
  const encoded = files.map(({ name, bytes }) => ({ name, base64: bytes.toString("base64") }));
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of files) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
      dataTransfer.items.add(new File([bytes], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, encoded);
}

export const REPLACE = "Replace the data";

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Drops files in place of the loaded data, and marks the moment of choosing that as "drop". */
export async function replace(page: Page, ...files: TestFile[]): Promise<void> {
  await drop(page, ...files);
  await page.getByRole("button", { name: REPLACE }).evaluate((button: HTMLElement) => {
    performance.mark("drop");
    button.click();
  });
}

/** Waits until the named data is loaded. */
export async function loaded(page: Page, title: string): Promise<void> {
  await page.locator(".dataset").filter({ hasText: title }).waitFor({ state: "attached" });
}

/** Opens the page on a file, in the Data view, and waits until it is saved. */
export async function start(page: Page, file: TestFile): Promise<void> {
  await page.goto("./#view=data");
  await loaded(page, "example");
  await replace(page, file);
  await loaded(page, file.name);
  await saved(page);
}

export async function saved(page: Page): Promise<void> {
  await card(page, "Project").filter({ hasText: "Saved in this browser" }).waitFor();
}

/** Waits until no job is running. */
export async function idle(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector(".job"));
}

export async function keepNamesAsTyped(page: Page): Promise<void> {
  await show(page, "Data");
  await page.getByLabel("Keep names exactly as typed").check();
  await idle(page);
  await show(page, "Predict");
}

/** Chooses an entry of a download menu, and returns the file. */
export async function download(within: Locator, menu: string, choice: string): Promise<TestFile> {
  await within.getByRole("button", { name: menu, exact: true }).click();
  const started = within.page().waitForEvent("download");
  await within.getByRole("button", { name: choice, exact: true }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export const cells = (tsv: Buffer | string): string[][] =>
  tsv
    .toString()
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
