import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { goProgram, offlineEnvironment, toolchain } from "@corbel-tools/toolchain";
import { languageHost, type Runtime } from "./language-host.ts";
import { type Generator, serveTools } from "./tools.ts";

/** How one test went. */
export interface Result {
  readonly test: string;
  readonly passed: boolean;
  readonly output: string;
}

const runner = goProgram("conformance-runner");

/** The suite's tests that use a generated SDK. */
export function listTests(): string[] {
  return execFileSync(runner, ["--list"], { encoding: "utf8" }).trim().split("\n");
}

/** Holds the SDKs, and the program and output of each test that failed, until the next run. */
export function workFolder(runtime: Runtime, generator: Generator): string {
  // Go's build cache is keyed by path, so a fixed one spares later runs from compiling each SDK.
  return join(import.meta.dirname, "../.scratch", `${runtime}-${generator}`);
}

/** Runs tests on one generator's SDKs, and gives the results in order of name. */
export async function runTests(
  runtime: Runtime,
  generator: Generator,
  tests: readonly string[],
): Promise<Result[]> {
  if (tests.length === 0) return [];
  const work = workFolder(runtime, generator);
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });
  // The official SDKs need a newer @pulumi/pulumi than the workspace has.
  symlinkSync(join(toolchain.newestPulumi, "node_modules"), join(work, "node_modules"));
  writeFileSync(join(work, "package.json"), "{}");

  const tools = await serveTools(runtime, generator, work);
  const logFile = join(work, "runner.log");
  const log = openSync(logFile, "w");
  try {
    const flags = [`--language=${runtime}`, `--work=${work}`, `--tests=${tests}`];
    const child = spawn(runner, [...flags, ...languageHost(runtime), `--tools=${tools.url}`], {
      env: { ...process.env, ...offlineEnvironment, PULUMI_HOME: join(work, "home") },
      stdio: ["ignore", "pipe", log],
    });
    const closed = once(child, "close");
    const results: Result[] = [];
    for await (const line of createInterface(child.stdout as Readable)) {
      const result: Result = JSON.parse(line);
      if (!result.passed) writeFileSync(join(work, `${result.test}.log`), result.output);
      process.stderr.write(result.passed ? "." : "x");
      results.push(result);
    }
    process.stderr.write("\n");
    const [status] = await closed;
    if (status !== 0) throw new Error(`The runner stopped early: see ${logFile}`);
    return results.sort((a, b) => (a.test < b.test ? -1 : 1));
  } finally {
    closeSync(log);
    tools.close();
  }
}
