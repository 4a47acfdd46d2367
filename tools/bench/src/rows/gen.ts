import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Emitter } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { goProgram } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { awsSchema, LARGE_SCHEMAS } from "../large-schemas.ts";
import { timeProcess } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";
import { bind, measure, scalingRow, schemaText } from "./schema.ts";

const EMITTERS = [nodejsEmitter, pythonEmitter, goEmitter];

/** Every generated resource's token must stand in a string, somewhere in the SDK's code. */
function assertComplete(out: string, tokens: readonly string[]): void {
  const missing = new Set(tokens);
  for (const path of readdirSync(out, { recursive: true, encoding: "utf8" })) {
    if (!/\.(?:[jt]s|py|go)$/.test(path)) continue;
    const text = readFileSync(join(out, path), "utf8");
    for (const [token] of text.matchAll(/(?<=["'])\w+:[\w./]+:\w+(?=["'])/g)) missing.delete(token);
  }
  assert.deepEqual([...missing], []);
}

const genRows = EMITTERS.flatMap(({ language }) =>
  Object.entries(LARGE_SCHEMAS).map(
    ([name, fileIn]): Row => ({
      id: `gen-${language}-${name}`,
      work: `\`corbel gen --language ${language}\` on ${name}`,
      peer: "upstream's Go generator",
      goal: { time: 1 / 4, memory: 1 },
      runs: name === "aws" ? 3 : 5,
      prepare(folder) {
        const file = fileIn(folder);
        const { resources } = bind(readFileSync(file, "utf8"));
        const tokens = resources.filter(({ isOverlay }) => !isOverlay).map(({ token }) => token);
        const out = join(folder, "out");
        const args = ["gen", file, "--language", language, "--version", "1.0.0", "--out", out];
        const side = (generate: () => Sample) => (): Sample => {
          rmSync(out, { recursive: true, force: true });
          const sample = generate();
          assertComplete(out, tokens);
          return sample;
        };
        return {
          ours: side(() => timeCorbel(...args)),
          peer: side(() => timeProcess(goProgram("upstream-codegen"), args)),
        };
      },
    }),
  ),
);

/** Every resource's token must stand on a page. */
function assertDocumented(out: string, tokens: readonly string[]): void {
  const missing = new Set(tokens);
  for (const path of readdirSync(out, { recursive: true, encoding: "utf8" })) {
    if (!/\.(?:md|html)$/.test(path)) continue;
    const text = readFileSync(join(out, path), "utf8");
    for (const [token] of text.matchAll(/(?<=[`>])\w+:[\w./]+:\w+(?=[`<])/g)) missing.delete(token);
  }
  assert.deepEqual([...missing], []);
}

const docsRows = ["markdown", "html"].map(
  (format): Row => ({
    id: `docs-${format}-aws`,
    work: `\`corbel docs --format ${format}\` on aws`,
    peer: "our TypeScript SDK",
    goal: { time: 3 },
    runs: 3,
    prepare(folder) {
      const file = awsSchema(folder);
      const tokens = bind(readFileSync(file, "utf8")).resources.map(({ token }) => token);
      const out = join(folder, "out");
      const side =
        (check: typeof assertComplete, ...args: string[]) =>
        (): Sample => {
          rmSync(out, { recursive: true, force: true });
          const sample = timeCorbel(...args, file, "--out", out);
          check(out, tokens);
          return sample;
        };
      return {
        ours: side(assertDocumented, "docs", "--format", format),
        peer: side(assertComplete, "gen", "--language", "nodejs"),
      };
    },
  }),
);

/** An emitter remembers its work for each package, so every run has to bind one of its own. */
function emitting(emitter: Emitter, count: number): Side {
  const text = schemaText(count);
  return () =>
    measure(
      () => {
        const pkg = bind(text);
        let characters = 0;
        for (const { contents } of emitter.emit(pkg)) characters += Buffer.byteLength(contents);
        return { pkg, characters };
      },
      ({ characters }) => assert(characters > count * 1000),
    );
}

export const rows: Row[] = [
  ...genRows,
  ...docsRows,
  ...EMITTERS.map((emitter) => ({
    ...scalingRow(`scale-${emitter.language}`, `Bind and emit ${emitter.language} for`, (count) =>
      emitting(emitter, count),
    ),
    runs: 3,
  })),
];
