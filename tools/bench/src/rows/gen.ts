import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Emitter } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { goProgram } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { LARGE_SCHEMAS } from "../large-schemas.ts";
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
      goal: { time: 1 / 3, memory: 1 },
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
  ...EMITTERS.map((emitter) => ({
    ...scalingRow(`scale-${emitter.language}`, `Bind and emit ${emitter.language} for`, (count) =>
      emitting(emitter, count),
    ),
    runs: 3,
  })),
];
