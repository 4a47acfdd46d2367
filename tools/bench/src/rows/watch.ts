import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import type { Row, Sample } from "../row.ts";

/** An author looks at a result before saving again. */
const BETWEEN_SAVES_MS = 1000;

/** Changes a description, which reaches the schema, the plugin and every SDK. */
function edit(file: string): string {
  const mark = `Saved at ${Date.now()}.`;
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(/description: "[^"]*"/, `description: "${mark}"`),
  );
  return mark;
}

function watchRow(example: string): Row {
  return {
    id: `watch-${example}`,
    work: `\`corbel build --watch\` on examples/${example}, from a save to a new plugin and SDKs`,
    peer: "a cold `corbel build`",
    goal: { time: 1 / 3 },
    prepare(folder) {
      const source = join(repositoryRoot, "examples", example);
      for (const part of ["src", "package.json"])
        cpSync(join(source, part), join(folder, part), { recursive: true });
      symlinkSync(join(source, "node_modules"), join(folder, "node_modules"));
      const out = join(folder, "out");
      const args = ["build", join(folder, "src/index.ts"), "--out", out];

      async function ours(): Promise<Sample> {
        const bin = join(repositoryRoot, "packages/cli/bin/corbel.js");
        const child = spawn(process.execPath, [bin, ...args, "--watch"], {
          stdio: ["ignore", "pipe", "inherit"],
        });
        const closed = once(child, "close");
        const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
        const built = async (): Promise<void> => {
          const { done, value } = await lines.next();
          assert(!done, "The watch ended.");
          if (!value.includes("Built ")) await built();
        };
        try {
          await built();
          await sleep(BETWEEN_SAVES_MS);
          const start = performance.now();
          const mark = edit(join(folder, "src/package.ts"));
          await built();
          const milliseconds = performance.now() - start;
          assert(readFileSync(join(out, "sdk/nodejs/README.md"), "utf8").includes(mark));
          return { milliseconds };
        } finally {
          child.kill();
          await closed;
        }
      }

      function peer(): Sample {
        rmSync(out, { recursive: true, force: true });
        return { milliseconds: timeCorbel(...args).milliseconds };
      }
      return { ours, peer };
    },
  };
}

export const rows: Row[] = ["gitea", "static-page"].map(watchRow);
