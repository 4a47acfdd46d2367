import { execFile } from "node:child_process";
import { join } from "node:path";
import { offlineEnvironment, repositoryRoot } from "@corbel-tools/toolchain";

export interface RunOptions {
  readonly cwd?: string;
  /** Added to this process's environment. */
  readonly env?: Record<string, string | undefined>;
}

export interface Finished {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program to its end, whatever its exit status. */
export function attempt(
  program: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<Finished> {
  const env = { ...process.env, ...offlineEnvironment, ...options.env };
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd: options.cwd, env, maxBuffer: 2 ** 29 },
      (error, stdout, stderr) => {
        const status = error ? error.code : 0;
        if (typeof status === "number") resolve({ status, stdout, stderr });
        else reject(error);
      },
    );
    child.stdin?.end();
  });
}

/** Runs a program that must succeed, and gives its stdout. */
export async function run(
  program: string,
  args: readonly string[],
  options?: RunOptions,
): Promise<string> {
  const { status, stdout, stderr } = await attempt(program, args, options);
  if (status === 0) return stdout;
  throw new Error(`${program} ${args.join(" ")} exited with ${status}:\n${stdout}\n${stderr}`);
}

/** The built CLI. */
export const corbelBin = join(repositoryRoot, "packages/cli/bin/corbel.js");

export function corbel(args: readonly string[], options?: RunOptions): Promise<string> {
  return run(process.execPath, [corbelBin, ...args], options);
}
