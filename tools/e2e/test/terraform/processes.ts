import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { eventually } from "./support.ts";

interface Process {
  readonly pid: number;
  readonly parent: number;
}

/** A zombie has ended; only its entry waits for whoever adopted it. */
function running(): Process[] {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const [state, parent] = readFileSync(`/proc/${Number(pid)}/stat`, "utf8")
        .split(") ")
        .at(-1)!
        .split(" ");
      return state === "Z" ? [] : [{ pid: Number(pid), parent: Number(parent) }];
    } catch {
      return [];
    }
  });
}

/** The running processes beneath one, at any depth. */
export function descendantsOf(root: number, all = running()): number[] {
  return all
    .filter(({ parent }) => parent === root)
    .flatMap(({ pid }) => [pid, ...descendantsOf(pid, all)]);
}

export function parentOf(child: number): number {
  return running().find(({ pid }) => pid === child)!.parent;
}

/** Signals a process that this test started, directly or not. */
export function kill(pid: number, signal: NodeJS.Signals = "SIGKILL"): void {
  expect(descendantsOf(process.pid)).toContain(pid);
  process.kill(pid, signal);
}

export function allEnd(pids: number[]): Promise<void> {
  return eventually(() => expect(running().filter(({ pid }) => pids.includes(pid))).toEqual([]));
}
