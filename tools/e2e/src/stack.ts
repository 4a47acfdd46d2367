import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { offlineEnvironment, toolchain } from "@corbel-tools/toolchain";
import { LocalWorkspace, type PulumiFn, type Stack } from "@pulumi/pulumi/automation/index.js";
import { scratchFolder } from "./scratch.ts";

/** The environment in which the real CLI uses a local backend in `folder`, and these built plugins. */
export function pulumiEnvironment(
  folder: string,
  builtFolders: readonly string[],
): Record<string, string> {
  const backend = join(folder, "backend");
  mkdirSync(backend, { recursive: true });
  const bins = builtFolders.map((built) => join(built, "bin"));
  return {
    ...offlineEnvironment,
    PATH: [...bins, dirname(toolchain.pulumi), process.env.PATH].join(delimiter),
    PULUMI_BACKEND_URL: pathToFileURL(backend).href,
    PULUMI_HOME: join(folder, "home"),
    PULUMI_CONFIG_PASSPHRASE: "test",
  };
}

export interface TestStack {
  /** Pass the program to each call: `stack.up({ program })`. */
  readonly stack: Stack;
  readonly folder: string;
  /** The state file's text, as it lies on disk. */
  stateFile(): string;
  /** Later operations use these plugins instead. */
  usePlugins(builtFolders: readonly string[]): void;
}

/** A new stack `test` of the project `e2e`, run by the real CLI through the Automation API. */
export async function createStack(
  builtFolders: readonly string[],
  { program = async () => {}, env = {} }: { program?: PulumiFn; env?: Record<string, string> } = {},
): Promise<TestStack> {
  const folder = scratchFolder();
  const environment = (built: readonly string[]): Record<string, string> => ({
    ...pulumiEnvironment(folder, built),
    ...env,
  });
  // The Automation API looks the CLI up on this process's PATH.
  process.env.PATH = pulumiEnvironment(folder, []).PATH;
  Object.assign(process.env, offlineEnvironment);
  const stack = await LocalWorkspace.createStack(
    { projectName: "e2e", stackName: "test", program },
    { workDir: folder, envVars: environment(builtFolders) },
  );
  return {
    stack,
    folder,
    stateFile: () => readFileSync(join(folder, "backend/.pulumi/stacks/e2e/test.json"), "utf8"),
    usePlugins: (built) => {
      stack.workspace.envVars = environment(built);
    },
  };
}

/** Loads the TypeScript SDK from a folder that `corbel build` or `corbel bridge` wrote. */
export function loadSdk<Sdk>(builtFolder: string): Sdk {
  return createRequire(import.meta.url)(join(builtFolder, "sdk/nodejs"));
}
