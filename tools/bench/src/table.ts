import type { Result } from "./compare.ts";

export const TABLE_HEAD = [
  "| Work | Peer | Time, ours / peer | Ratio | Peak MiB, ours / peer | Goal | Met |",
  "|---|---|---|---|---|---|---|",
].join("\n");

export function tableLine(result: Result): string {
  const { work, peer, goal, milliseconds, cpuMilliseconds: cpu, peakBytes, met } = result;
  const goals = [
    goal.time && ratio(goal.time),
    goal.cpu && `${rounded(goal.cpu)}× the CPU time`,
    goal.memory && `${rounded(goal.memory)}× the memory`,
    goal.megabytes && `${goal.megabytes} MB`,
    goal.seconds && `${goal.seconds} s`,
  ];
  const cells = [
    work,
    peer,
    `${duration(milliseconds.ours)} / ${duration(milliseconds.peer)}` +
      (cpu ? `; the plugin's CPU ${duration(cpu.ours)} / ${duration(cpu.peer)}` : ""),
    ratio(milliseconds.ratio),
    peakBytes ? `${rounded(peakBytes.ours / 2 ** 20)} / ${rounded(peakBytes.peer / 2 ** 20)}` : "",
    goals.filter(Boolean).join(", "),
    met ? "yes" : "**no**",
  ];
  return `| ${cells.join(" | ")} |`;
}

function ratio(oursToPeer: number): string {
  return oursToPeer < 1 ? `${rounded(1 / oursToPeer)}× faster` : `${rounded(oursToPeer)}× the time`;
}

function duration(milliseconds: number): string {
  if (milliseconds < 1) return `${rounded(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
