import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { offlineEnvironment } from "@corbel-tools/toolchain";
import type { MemorySample, Sample } from "./row.ts";

/** The mean time of one call, over as many calls as fit in `budget` milliseconds. */
export function timeCalls(call: () => unknown, budget = 200): Sample {
  const start = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - start < budget; batch = Math.min(batch * 2, 1024)) {
    for (let index = 0; index < batch; index++) call();
    calls += batch;
  }
  return { milliseconds: (performance.now() - start) / calls };
}

/** As `timeCalls`, awaiting each call. */
export async function timeAsyncCalls(call: () => Promise<unknown>, budget = 200): Promise<Sample> {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < budget; calls++) await call();
  return { milliseconds: (performance.now() - start) / calls };
}

/** A whole process that must succeed: its wall time, and the peak memory of it or its largest child. */
export function timeProcess(
  program: string,
  args: readonly string[],
  { cwd, env }: { cwd?: string; env?: Record<string, string> } = {},
): MemorySample & { stdout: string } {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(
    "/usr/bin/time",
    ["-f", "\n%M", program, ...args],
    {
      cwd,
      env: { ...process.env, ...offlineEnvironment, ...env },
      maxBuffer: 2 ** 29,
    },
  );
  const milliseconds = performance.now() - start;
  if (error) throw new Error(`Benchmarks need GNU time at /usr/bin/time: ${error.message}`);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  const peakBytes = Number(String(stderr).trimEnd().split("\n").at(-1)) * 1024;
  return { milliseconds, peakBytes, stdout: String(stdout) };
}

/** The most memory that a running process has held so far. */
export function peakMemory(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024;
}
