import { readFileSync, writeFileSync } from "node:fs";

/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10;

/** A program that others start through a script of ours, which notes each process's ID. */
export interface Started {
  /** The CPU time that the program's own processes take while `work` runs, without their children's. */
  cpuMilliseconds(work: () => Promise<void>): Promise<number>;
  /** Ends those of its processes that still run. */
  stop(): void;
}

/** Writes `script`, which becomes `program` when it is run. */
export function startedThrough(script: string, program: string): Started {
  const log = `${script}.pids`;
  writeFileSync(log, "");
  writeFileSync(script, `#!/bin/sh\necho $$ >> "$0.pids"\nexec '${program}' "$@"\n`, {
    mode: 0o755,
  });
  const pids = (): string[] => readFileSync(log, "utf8").match(/\d+/g) ?? [];

  return {
    async cpuMilliseconds(work) {
      writeFileSync(log, "");
      // They are not our children, so their last reading stands for their whole life.
      const ticks = new Map<string, number>();
      const timer = setInterval(() => {
        for (const pid of pids()) ticks.set(pid, ticksOf(pid) ?? ticks.get(pid) ?? 0);
      }, 2 * TICK_MS);
      await work().finally(() => clearInterval(timer));
      return [...ticks.values()].reduce((sum, one) => sum + one, 0) * TICK_MS;
    },
    stop() {
      // One that has ended may have left its ID to a process that is not ours.
      for (const pid of pids()) {
        if (readProcess(pid, "cmdline")?.split("\0")[0] === program)
          process.kill(Number(pid), "SIGKILL");
      }
      writeFileSync(log, "");
    },
  };
}

function ticksOf(pid: string): number | undefined {
  const fields = readProcess(pid, "stat")?.replace(/.*\) /s, "").split(" ");
  if (!fields) return undefined;
  const [user, system] = fields.slice(11, 13);
  return Number(user) + Number(system);
}

function readProcess(pid: string, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    // It has ended.
    return undefined;
  }
}
