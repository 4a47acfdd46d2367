import { checkReplaceOnChanges, type Emitter } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { checkHandWritten, checkNames, checkPaths } from "./check.ts";
import { sdkFiles } from "./emit/sdk.ts";
import { readHandWritten } from "./plan/hand-written.ts";
import { makePlan, planOf } from "./plan/plan.ts";
import { publicNames } from "./public-names.ts";

/** Overlay files have their paths from the folder of the SDK's root package. */
export const goEmitter: Emitter = {
  language: "go",
  check: (pkg) => [
    ...checkPaths(planOf(pkg)),
    ...checkReplaceOnChanges(pkg),
    ...checkNames(planOf(pkg)),
  ],
  publicNames,
  emit(pkg, { overlays = [] } = {}) {
    const handWritten = readHandWritten(overlays);
    const plan = handWritten.size > 0 ? makePlan(pkg, handWritten) : planOf(pkg);
    const errors = [...checkPaths(plan), ...checkHandWritten(plan, handWritten)];
    if (errors.length > 0) throw new DiagnosticError(errors);
    return sdkFiles(plan, overlays);
  },
};
