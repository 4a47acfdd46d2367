import type { Emitter } from "@corbel/codegen";
import { checkPlan } from "./check.ts";
import { compileOverlays } from "./plan/overlay-code.ts";
import { planOf, planSdk } from "./plan/plan.ts";
import { sdkFiles } from "./print/sdk.ts";
import { publicNames } from "./public-names.ts";
import { referenceNames } from "./reference-names.ts";

/** Generates an npm package of JavaScript and type files, which needs no build. */
export const nodejsEmitter: Emitter = {
  language: "nodejs",
  check: (pkg) => checkPlan(planOf(pkg)),
  publicNames: (pkg) => publicNames(planOf(pkg)),
  referenceNames: (pkg) => referenceNames(planOf(pkg)),
  emit(pkg, { overlays = [] } = {}) {
    const compiled = compileOverlays(overlays);
    return sdkFiles(compiled.length === 0 ? planOf(pkg) : planSdk(pkg, compiled), compiled);
  },
  foreignName(read) {
    const name = nameIn(read("package.json"));
    // Pulumi's own scope, and the placeholder that a new project has.
    return /^@(?:pulumi|example)\//.test(name) ? { name, key: "namespace" } : undefined;
  },
};

/** A missing or damaged package.json is for npm to report. */
function nameIn(packageJson: string): string {
  try {
    return String(JSON.parse(packageJson).name);
  } catch {
    return "";
  }
}
