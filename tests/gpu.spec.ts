// WebGPU in the workers, on Chromium's software adapter (SwiftShader).
import { expect, type Locator, type Page, test } from "@playwright/test";

import * as user from "./support/page.ts";

test.use({ launchOptions: { executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-webgpu"] } });

const LINKS = "microbe,disease\nA,asthma\nB,asthma\nB,gout\nC,gout\nC,acne\nD,acne\nE,gout\nF,asthma\n";
const SMALL = ["gcn-epochs=5", "embedding=4", "encoder-epochs=1", "code=2", "sampler=random", "trees=3"];

/** Ranks a small data set with DAEGCNDF, and returns where the page names the device. */
async function train(page: Page, device: string): Promise<Locator> {
  await user.open(page, "method=degree");
  await user.replace(page, user.textFile("small.csv", LINKS));
  await user.loaded(page, "small.csv");
  await page.goto(`./#method=daegcndf&device=${device}&${SMALL.map((setting) => `set.${setting}`).join("&")}`);
  const training = page.getByRole("region", { name: "Training" });
  await training.waitFor();
  await user.idle(page);
  await expect(user.candidates(page).first()).toBeVisible();
  return training.locator("strong");
}

/** Runs a script in each worker before the engine starts. */
async function inWorkers(page: Page, script: string): Promise<void> {
  await page.context().route("**/start-worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script}\n${await response.text()}` });
  });
}

test("WebGPU agrees with the CPU on every kernel and on training", async ({ page }) => {
  await user.open(page, "method=degree");
  // The page never asks for this job, so the test speaks src/workers/protocol.rs, in postcard.
  const reply = await page.evaluate(async () => {
    const [LOAD, RUN, READY, DONE] = [0, 1, 0, 2];
    const job = new TextEncoder().encode("commensal_engine::run::device::CheckGpu");
    const worker = new Worker(`${document.body.dataset.assets ?? ""}start-worker.js`);
    return new Promise<string>((resolve, reject) => {
      worker.onerror = (event) => {
        reject(new Error(event.message));
      };
      worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
        if (data[0] === READY) {
          worker.postMessage(Uint8Array.of(LOAD, job.length, ...job, 0, 0, 0));
          worker.postMessage(Uint8Array.of(RUN, 0));
        }
        if (data[0] === DONE) resolve(new TextDecoder().decode(data));
      };
    });
  });
  // A disagreement gives an error in place of the table.
  for (const name of ["product", "sparse product", "pair dots", "Dropout", "sum", "Adam", "training"]) {
    expect(reply).toContain(`\n${name}`);
  }
});

test("device=gpu trains on WebGPU, and the page says so", async ({ page }) => {
  await expect(await train(page, "gpu")).toContainText("GPU");
});

test("auto does not take a software adapter", async ({ page }) => {
  await expect(await train(page, "auto")).toHaveText(/^(CPU|GPU)/);
});

const FAILURES = {
  "the device was lost": `
    const submit = GPUQueue.prototype.submit, create = GPUDevice.prototype.createBuffer;
    let device, submissions = 0;
    GPUDevice.prototype.createBuffer = function (options) { return create.call(device = this, options); };
    GPUQueue.prototype.submit = function (work) {
      if (++submissions > 2) device.destroy();
      submit.call(this, work);
    };`,
  "it ran out of memory": `
    GPUDevice.prototype.popErrorScope = async () => new GPUOutOfMemoryError("full");`,
  "No GPU was found": "delete WorkerNavigator.prototype.gpu;",
};

for (const [cause, script] of Object.entries(FAILURES)) {
  test(`the CPU takes over with a note: ${cause}`, async ({ page }) => {
    await inWorkers(page, script);
    await expect(await train(page, "gpu")).toHaveText(/^CPU/);
    await expect(page.getByRole("status").filter({ hasText: cause }).first()).toBeVisible();
  });
}
