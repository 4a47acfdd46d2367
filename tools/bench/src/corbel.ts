import { join } from "node:path";
import { repositoryRoot, terraformProvider } from "@corbel-tools/toolchain";
import { timeProcess } from "./measure.ts";

type Timed = ReturnType<typeof timeProcess>;

export function timeCorbel(...args: string[]): Timed {
  return timeProcess(process.execPath, [
    join(repositoryRoot, "packages/cli/bin/corbel.js"),
    ...args,
  ]);
}

/** Bridges a provider into `out`, with no SDKs. */
export function timeBridge(provider: "aws" | "random", out: string): Timed {
  return timeCorbel("bridge", terraformProvider(provider), "--language", "none", "--out", out);
}
