import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { goProgram } from "@corbel-tools/toolchain";
import { vi } from "vitest";
import { corbel, scratchFolder } from "../../src/index.ts";

export const shapesBinary = goProgram("terraform-provider-shapes");
export const THING = "shapes:index/thing:Thing";
export const VERSION = "1.0.0";

/** The folder of a bridged plugin with no SDK. Every one has the same version. */
export async function buildPlugin(binary: string, overrides: object = {}): Promise<string> {
  const scratch = scratchFolder();
  const [folder, config] = [join(scratch, "out"), join(scratch, "overrides.json")];
  writeFileSync(config, JSON.stringify({ version: VERSION, ...overrides }));
  await corbel(["bridge", binary, "--out", folder, "--language", "none", "--config", config]);
  return folder;
}

type Fault = "refuse" | "half" | "panic" | "chatter" | "hang" | "contradict";

/** The folder in which the test provider keeps its things, and from which it takes its faults. */
export function thingFolder() {
  const folder = scratchFolder();
  const file = (name: string, extension: string) => join(folder, `${name}.${extension}`);
  return {
    folder,
    exists: (name: string) => existsSync(file(name, "thing")),
    remove: (name: string) => rmSync(file(name, "thing")),
    deletion: (name: string) => readFileSync(file(name, "deleted"), "utf8"),
    fault: (name: string, fault: Fault | "") => writeFileSync(file(name, "fault"), fault),
    /** Waits until an operation hangs, and gives the ids of the provider and its parent. */
    waiting: (name: string) =>
      eventually(() => {
        const [, provider, parent] = /^(\d+) (\d+)$/.exec(
          readFileSync(file(name, "waiting"), "utf8"),
        )!;
        return { provider: Number(provider), parent: Number(parent) };
      }),
  };
}

export function eventually<T>(check: () => T): Promise<T> {
  return vi.waitFor(check, { timeout: 60_000, interval: 20 });
}
