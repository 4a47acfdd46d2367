// Installs the outside toolchain, or only the steps named as arguments, and reuses what is current.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "./index.ts";
import { allSteps, downloadGoModules, type Step } from "./steps.ts";

const stamps = join(toolchain.root, "stamps");

function ensure(step: Step): void {
  const stamp = join(stamps, step.name);
  const wanted = createHash("sha256").update(JSON.stringify(step.inputs)).digest("hex");
  if (existsSync(step.result) && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted)
    return;
  console.log(`Installing ${step.name}`);
  rmSync(stamp, { force: true });
  step.install();
  writeFileSync(stamp, wanted);
}

try {
  const steps = allSteps();
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !steps.some((step) => step.name === name));
  if (unknown)
    throw new Error(`"${unknown}" is none of: ${steps.map(({ name }) => name).join(", ")}.`);
  mkdirSync(stamps, { recursive: true });
  for (const step of steps) if (names.length === 0 || names.includes(step.name)) ensure(step);
  if (names.length === 0) downloadGoModules();
  console.log(`The toolchain is ready in ${toolchain.root}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
