// A plain static host for dist/: under a sub-path, and with no special headers.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import express from "express";

const HOST = "127.0.0.1";
const SUB_PATH = "/some/sub/path/";
const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** Serves the built page on a free port, until `server.close()`. Each worker runs `prelude` first. */
export async function serve(prelude?: string): Promise<{ url: string; server: Server }> {
  const app = express();
  if (prelude) {
    app.get(`${SUB_PATH}:assets/start-worker.js`, async (request, reply) => {
      const script = await readFile(join(DIST, request.params.assets, "start-worker.js"), "utf8");
      reply.type("js").send(`${prelude}\n${script}`);
    });
  }
  const server = app.use(SUB_PATH, express.static(DIST)).listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://${HOST}:${String(port)}${SUB_PATH}`, server };
}

/** Playwright's global set-up. Its workers inherit the address; it calls the result at the end. */
export default async function setUp(): Promise<() => void> {
  const { url, server } = await serve();
  process.env.COMMENSAL_URL = url;
  return () => server.close();
}
