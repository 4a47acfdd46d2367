import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, terraformProvider } from "@corbel-tools/toolchain";
import type { PulumiFn, Stack } from "@pulumi/pulumi/automation/index.js";
import { corbel, loadSdk, scratchFolder } from "../../src/index.ts";

export interface Bridged {
  readonly folder: string;
  readonly sdk: any;
}

/** Runs `corbel bridge` on a real binary, and loads the TypeScript SDK that it wrote. */
export async function bridged(
  name: Parameters<typeof terraformProvider>[0],
  { binary = terraformProvider(name), overrides = "", extension = "yaml" } = {},
): Promise<Bridged> {
  const scratch = scratchFolder();
  const [folder, config] = [join(scratch, name), join(scratch, `overrides.${extension}`)];
  writeFileSync(config, overrides);
  await corbel([
    "bridge",
    binary,
    "--out",
    folder,
    "--language",
    "nodejs",
    ...(overrides ? ["--config", config] : []),
  ]);
  return { folder, sdk: loadSdk(folder) };
}

interface Outcome {
  /** What happened to each resource that did not stay the same, by its name. */
  readonly steps: Record<string, string>;
  /** The properties that the engine shows as changed. */
  readonly diffs: Record<string, string[]>;
  readonly outputs: Record<string, any>;
  readonly stdout: string;
}

/** Runs one command of the real CLI, and gathers its events. */
export async function perform(
  stack: Stack,
  command: "preview" | "up" | "refresh" | "destroy",
  program?: PulumiFn,
): Promise<Outcome> {
  const steps: Outcome["steps"] = {};
  const diffs: Outcome["diffs"] = {};
  const result: any = await stack[command]({
    program,
    onEvent({ resOutputsEvent }) {
      const { op = "same", urn = "", type, detailedDiff } = resOutputsEvent?.metadata ?? {};
      if (/^(same|refresh)$|-replace/.test(op) || type === "pulumi:pulumi:Stack") return;
      const name = urn.split("::").at(-1)!;
      steps[name] = op;
      diffs[name] = Object.keys(detailedDiff ?? {}).sort();
    },
  });
  const outputs = Object.entries<any>(result.outputs ?? {}).map(([key, { value }]) => [key, value]);
  return { steps, diffs, outputs: Object.fromEntries(outputs), stdout: result.stdout };
}

/** `each("create", "a b")` is `{ a: "create", b: "create" }`. */
export function each(step: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name, step]));
}

/** The resources in a state file, by name. */
export function resourcesIn(stateFile: string): Record<string, any> {
  const { resources = [] } = JSON.parse(stateFile).checkpoint.latest;
  return Object.fromEntries(resources.map((one: any) => [one.urn.split("::").at(-1), one]));
}

/** The sample of overrides in the manual that mentions `word`. */
export function documentedOverrides(word: string): string {
  const manual = readFileSync(join(repositoryRoot, "docs/bridge.md"), "utf8");
  const samples = Array.from(manual.matchAll(/^```(?:yaml|ts)\n(.*?)^```/gms), ([, code]) => code!);
  return samples.find((code) => code.includes(word))!;
}
