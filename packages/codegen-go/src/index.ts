import { checkReplaceOnChanges, type Emitter } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { checkHandWritten, checkNames, checkPaths } from "./check.ts";
import { readHandWritten } from "./plan/hand-written.ts";
import { makePlan, planOf } from "./plan/plan.ts";
import { sdkFiles } from "./print/sdk.ts";
import { publicNames } from "./public-names.ts";
import { referenceNames } from "./reference-names.ts";

/** Pulumi's own repositories, and the placeholders that a default or a new project gives. */
const FOREIGN_MODULE = /^(github\.com\/(pulumi|example)|example\.(com|net|org))\//;

/** Overlay files have their paths from the folder of the SDK's root package. */
export const goEmitter: Emitter = {
  language: "go",
  check: (pkg) => [
    ...checkPaths(planOf(pkg)),
    ...checkReplaceOnChanges(pkg),
    ...checkNames(planOf(pkg)),
  ],
  publicNames,
  referenceNames: (pkg) => referenceNames(planOf(pkg)),
  emit(pkg, { overlays = [] } = {}) {
    const handWritten = readHandWritten(overlays);
    const plan = handWritten.size > 0 ? makePlan(pkg, handWritten) : planOf(pkg);
    const errors = [...checkPaths(plan), ...checkHandWritten(plan, handWritten)];
    if (errors.length > 0) throw new DiagnosticError(errors);
    return sdkFiles(plan, overlays);
  },
  foreignName(read) {
    const name = /^module (\S+)/m.exec(read("go.mod"))?.[1] ?? "";
    return FOREIGN_MODULE.test(name) ? { name, key: "language.go.importBasePath" } : undefined;
  },
};
