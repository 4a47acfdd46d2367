import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { pythonEmitter } from "@corbel/codegen-python";
import { toolchain } from "@corbel-tools/toolchain";
import type { Language, Sdk } from "../language.ts";

/** Imports every module, resolves every annotation, and finds every public name that we report. */
export const language: Language = {
  emitter: pythonEmitter,
  async compile(sdks, work) {
    const jobs = join(work, "jobs.json");
    writeFileSync(jobs, JSON.stringify(sdks.map(job)));
    const script = join(import.meta.dirname, "python-load.py");
    const { stdout } = await promisify(execFile)(toolchain.python, ["-B", script, jobs], {
      maxBuffer: 2 ** 28,
    });
    const lines = stdout.split("\n").filter((line) => line !== "");
    return new Map(lines.map((line) => JSON.parse(line) as [string, string]));
  },
};

function job(sdk: Sdk) {
  const all = [sdk, ...sdk.dependencies];
  return {
    id: sdk.id,
    folders: all.map(({ folder }) => folder),
    absent: all
      .flatMap((each) => each.package.externals.filter(({ absent }) => absent))
      .map(({ name }) => `pulumi_${name.replaceAll("-", "_")}`),
    names: [...pythonEmitter.publicNames(sdk.package)].map(({ name }) => name),
  };
}
