import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { bindPackage, diffPackages, type Package, readDocument } from "@corbel/schema";
import { goProgram } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { LARGE_SCHEMAS } from "../large-schemas.ts";
import { timeCalls, timeProcess } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";

// Either side fails unless it accepts the schema.
const checkRows = Object.entries(LARGE_SCHEMAS).map(
  ([name, fileIn]): Row => ({
    id: `check-${name}`,
    work: `\`corbel check\` on ${name}`,
    peer: "upstream's Go binder",
    goal: { time: 1 / 2 },
    prepare(folder) {
      const file = fileIn(folder);
      return {
        ours: () => timeCorbel("check", file),
        peer: () => timeProcess(goProgram("upstream-codegen"), ["check", file]),
      };
    },
  }),
);

/** `count` resources, each with a type of its own that refers to the one before. */
export function schemaText(count: number, required: string[] = []): string {
  const indices = Array.from({ length: count }, (_, index) => index);
  const token = (index: number, name: string): string => `bench:m${index % 50}:${name}${index}`;
  const properties = (index: number) => ({
    name: { type: "string", description: `The name of number ${index}.` },
    tags: { type: "object" },
    rules: { type: "array", items: { $ref: `#/types/${token(Math.max(index, 0), "Rule")}` } },
  });
  const members = (name: string, make: (index: number) => object): object =>
    Object.fromEntries(indices.map((index) => [token(index, name), make(index)]));
  return JSON.stringify({
    name: "bench",
    types: members("Rule", (at) => ({ type: "object", properties: properties(at - 1), required })),
    resources: members("Thing", (at) => ({
      inputProperties: properties(at),
      properties: properties(at),
    })),
  });
}

export const bind = (text: string): Package =>
  bindPackage(readDocument(text, "schema.json").value).package as Package;

/** The time of `work`, and the memory that its result keeps. */
export function measure<T>(work: () => T, verify: (result: T) => void): Sample {
  setFlagsFromString("--expose-gc");
  const liveBytes = (): number => {
    runInNewContext("gc()");
    return process.memoryUsage().heapUsed;
  };
  const before = liveBytes();
  const result = work();
  const peakBytes = liveBytes() - before;
  verify(result);
  return { ...timeCalls(work, 1000), peakBytes };
}

function binding(count: number): Side {
  const text = schemaText(count);
  return () =>
    measure(
      () => bind(text),
      ({ resources }) => assert.equal(resources.length, count),
    );
}

function diffing(count: number): Side {
  const [before, after] = [bind(schemaText(count)), bind(schemaText(count, ["name"]))];
  return () =>
    measure(
      () => diffPackages(before, after),
      ({ changes }) => assert.equal(changes.length, count),
    );
}

export const scalingRow = (id: string, work: string, side: (count: number) => Side): Row => ({
  id,
  work: `${work} 20,000 resources and as many types`,
  peer: "2,000 of each",
  goal: { time: 12, memory: 12 },
  prepare: () => ({ ours: side(20_000), peer: side(2_000) }),
});

export const rows: Row[] = [
  ...checkRows,
  scalingRow("scale-binder", "Read and bind", binding),
  scalingRow("scale-diff", "Compare", diffing),
];
