import { join } from "node:path";
import { goProgram, toolchain } from "@corbel-tools/toolchain";

/** The runtimes that the tests' language host serves. */
export const RUNTIMES = ["nodejs", "python", "go"] as const;

/** A `runtime` in Pulumi.yaml. */
export type Runtime = (typeof RUNTIMES)[number];

/** The command that starts the tests' language host. The engine's address goes last. */
export function languageHost(runtime: Runtime): string[] {
  return [
    goProgram("language-host"),
    `--language=${runtime}`,
    `--go-module=${join(toolchain.goModules, "pulumi")}`,
    `--python=${toolchain.python}`,
  ];
}
