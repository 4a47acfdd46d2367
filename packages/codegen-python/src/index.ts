import { type Emitter, oncePerPackage } from "@corbel/codegen";
import { DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { findProblems } from "./check.ts";
import { layOut, layoutOf } from "./plan/layout.ts";
import { sdkFiles } from "./print/sdk.ts";
import { publicNames } from "./public-names.ts";
import { referenceNames } from "./reference-names.ts";

const check = oncePerPackage((pkg) => findProblems(layoutOf(pkg)));

/** Generates a package that pip installs as it stands. */
export const pythonEmitter: Emitter = {
  language: "python",
  check,
  publicNames: (pkg) => publicNames(layoutOf(pkg)),
  referenceNames: (pkg) => referenceNames(layoutOf(pkg)),
  *emit(pkg, { overlays = [] } = {}) {
    if (hasErrors(check(pkg))) throw new DiagnosticError(check(pkg));
    const layout = overlays.length === 0 ? layoutOf(pkg) : layOut(pkg, overlays);
    yield* sdkFiles(layout, overlays);
  },
};
