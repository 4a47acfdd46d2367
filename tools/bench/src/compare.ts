import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Row, Sample } from "./row.ts";

interface Figure {
  readonly ours: number;
  readonly peer: number;
  /** The median over the pairs of ours divided by the peer's. */
  readonly ratio: number;
}

export interface Result extends Pick<Row, "id" | "work" | "peer" | "goal"> {
  readonly milliseconds: Figure;
  readonly cpuMilliseconds: Figure | undefined;
  readonly peakBytes: Figure | undefined;
  readonly met: boolean;
}

/** Runs the two sides in turn, so that a drift in the machine's speed falls on both. */
export async function compare({ prepare, runs = 5, ...row }: Row): Promise<Result> {
  const parent = join(import.meta.dirname, "../.scratch");
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "row-"));
  const pairs: [Sample, Sample][] = [];
  try {
    const { ours, peer } = await prepare(folder);
    for (let run = 0; run <= runs; run++) pairs.push([await ours(), await peer()]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const timed = pairs.slice(1);
  const milliseconds = figure(timed, (sample) => sample.milliseconds);
  const [cpuMilliseconds, peakBytes] = (["cpuMilliseconds", "peakBytes"] as const).map((key) =>
    timed.flat().every((sample) => sample[key] !== undefined)
      ? figure(timed, (sample) => sample[key] as number)
      : undefined,
  );
  const { time, cpu, memory, megabytes = Infinity, seconds = Infinity } = row.goal;
  const fits =
    (peakBytes?.ours ?? Infinity) <= megabytes * 1e6 && milliseconds.ours <= seconds * 1e3;
  const met =
    meets(milliseconds, time) && meets(cpuMilliseconds, cpu) && meets(peakBytes, memory) && fits;
  return { ...row, milliseconds, cpuMilliseconds, peakBytes, met };
}

function meets(measured: Figure | undefined, most: number | undefined): boolean {
  return most === undefined || (measured !== undefined && measured.ratio <= most);
}

function figure(pairs: [Sample, Sample][], read: (sample: Sample) => number): Figure {
  return {
    ours: median(pairs.map(([ours]) => read(ours))),
    peer: median(pairs.map(([, peer]) => read(peer))),
    ratio: median(pairs.map(([ours, peer]) => read(ours) / read(peer))),
  };
}

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}
