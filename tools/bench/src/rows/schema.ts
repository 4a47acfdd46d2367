import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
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
    goal: { time: 1 / 2.5 },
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

const yamlSchema = (count: number, properties: string): string =>
  `name: bench\nresources:\n${Array.from(
    { length: count },
    (_, index) => `  bench:m${index % 50}:Thing${index}:\n    properties:${properties}\n`,
  ).join("")}`;

const OWN_PROPERTIES = `
      name:
        type: string
      addresses:
        type: array
        items: {type: string}`;

const SHARED_PROPERTIES = `{${Array.from("abcdef", (name) => `${name}: {type: string}`).join(", ")}}`;

/** What is past a limit at a scale of 10, and within it at 1. The fault comes last, where it can. */
const PAST_LIMITS: Record<string, (scale: number) => string> = {
  "tokens.yaml": (scale) => yamlSchema(10_000 * scale, OWN_PROPERTIES),
  "aliases.yaml": (scale) =>
    `language: {shared: {properties: &all ${SHARED_PROPERTIES}}}\n${yamlSchema(4_200 * scale, " *all")}`,
  "nesting.yaml": (scale) =>
    `${yamlSchema(7_000 * scale, OWN_PROPERTIES)}language: {deep: ${nested(13 * scale)}}\n`,
  "values.json": (scale) =>
    JSON.stringify({ name: "bench", keywords: Array(1_010_000 * scale).fill("a") }),
  "nesting.json": (scale) =>
    `${schemaText(5_000 * scale).slice(0, -1)},"language":{"deep":${nested(13 * scale)}}}`,
};

const nested = (depth: number): string => "[".repeat(depth) + "]".repeat(depth);

const refusalRows = Object.entries(PAST_LIMITS).map(
  ([name, textAt]): Row => ({
    id: `refuse-${name.replace(".", "-")}`,
    work: `\`corbel check\` refuses ${name.replace(/(.*)\.(.*)/, "a .$2 file past the limit on $1")}`,
    peer: "the check of a tenth of it",
    goal: { time: 3 },
    runs: 3,
    prepare(folder) {
      const [whole, tenth] = [join(folder, name), join(folder, `tenth-${name}`)];
      writeFileSync(whole, textAt(10));
      writeFileSync(tenth, textAt(1));
      return {
        ours() {
          const start = performance.now();
          assert.throws(() => timeCorbel("check", whole), /file\/limit/);
          return { milliseconds: performance.now() - start };
        },
        peer: () => timeCorbel("check", tenth),
      };
    },
  }),
);

export const rows: Row[] = [
  ...checkRows,
  ...refusalRows,
  scalingRow("scale-binder", "Read and bind", binding),
  scalingRow("scale-diff", "Compare", diffing),
];
