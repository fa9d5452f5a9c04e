// The command line, and the real data sets.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BINARY = fileURLToPath(new URL("../../target/release/commensal", import.meta.url));

export const commensal = (...args: string[]): string =>
  execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

export const hasRealData = process.env.COMMENSAL_DATA !== undefined;

export const realData = (path: string): string => join(process.env.COMMENSAL_DATA ?? "", path);
