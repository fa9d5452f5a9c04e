// Faults, put into the page's real workers.
import { type Page, test as plain } from "@playwright/test";

import { serve } from "./server.ts";

export type Fault = "panic" | "full memory" | "death" | "silence";

/** The fault strikes when a worker next speaks, once a message to or from it has held `cue`. */
interface Order {
  cue: string;
  fault: Fault;
}

/** Runs in the page and in each worker, and hands the order down before every message. */
function saboteur(): void {
  const scope = self as typeof self & { order?: Order; struck?: boolean };
  const send = Reflect.get(Worker.prototype, "postMessage");
  Worker.prototype.postMessage = function (this: Worker, ...message: unknown[]) {
    Reflect.apply(send, this, [{ order: scope.order }]);
    Reflect.apply(send, this, message);
  };
  if (typeof document !== "undefined") return;

  let memory: WebAssembly.Memory | undefined;
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiate(source, imports);
    memory = made.instance.exports.memory as WebAssembly.Memory;
    return made;
  };
  let fault: Fault | undefined;
  const overhear = (data: unknown) => {
    const text = data instanceof Uint8Array ? new TextDecoder().decode(data.subarray(0, 100)) : "";
    if (scope.order && text.includes(scope.order.cue)) fault = scope.order.fault;
  };
  addEventListener("message", (event: MessageEvent<Uint8Array | { order?: Order }>) => {
    overhear(event.data);
    if (event.data instanceof Uint8Array) return;
    scope.order = event.data.order;
    event.stopImmediatePropagation();
  });
  const reply = scope.postMessage.bind(scope);
  scope.postMessage = (...message: unknown[]) => {
    overhear(message[0]);
    if (fault && !scope.struck) new BroadcastChannel("faults").postMessage("struck");
    scope.struck = fault !== undefined;
    // The engine expects to be able to post, and so panics.
    if (fault === "panic") throw new Error("refused");
    // These pages are never touched, so the machine does not run out, but the engine does.
    if (fault === "full memory") memory?.grow(2 ** 16 - memory.buffer.byteLength / 2 ** 16);
    if (fault === "death") close();
    if (fault !== "death" && fault !== "silence") Reflect.apply(reply, scope, message);
  };
}

/** It has a server of its own, because Playwright cannot alter what a worker's workers fetch. */
export const test = plain.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the names in it.
  baseURL: async ({}, use) => {
    const { url, server } = await serve(`(${saboteur.toString()})();`);
    await use(url);
    server.close();
  },
  page: async ({ page }, use) => {
    await page.addInitScript(saboteur);
    await use(page);
  },
});

export const order = (page: Page, fault: Fault, cue: string): Promise<boolean> =>
  page.evaluate((order) => Reflect.set(self, "order", order), { cue, fault });

/** Does something, and returns once the fault has struck. Later jobs are left alone. */
export async function withFault(page: Page, fault: Fault, cue: string, act: () => Promise<unknown>): Promise<void> {
  await order(page, fault, cue);
  const strike = await page.evaluateHandle(() => {
    const channel = new BroadcastChannel("faults");
    return { channel, struck: new Promise((resolve) => (channel.onmessage = resolve)) };
  });
  await act();
  await strike.evaluate(async ({ channel, struck }) => {
    await struck;
    channel.close();
    Reflect.deleteProperty(self, "order");
  });
}
