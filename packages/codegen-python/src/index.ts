import { type Emitter, type GeneratedFile, oncePerPackage } from "@corbel/codegen";
import { DiagnosticError, hasErrors } from "@corbel/diagnostics";
import { findProblems } from "./check.ts";
import { inPackage } from "./naming/hand-written.ts";
import { type Layout, layOut, layoutOf } from "./naming/layout.ts";
import { publicNames } from "./public-names.ts";
import { functionFile } from "./render/functions.ts";
import { initFile } from "./render/package-init.ts";
import { projectFiles } from "./render/project.ts";
import { resourceFile } from "./render/resources.ts";
import { enumsFile, objectsFile } from "./render/type-files.ts";
import { utilitiesFile } from "./render/utilities.ts";

const check = oncePerPackage((pkg) => findProblems(layoutOf(pkg)));

/** Generates a package that pip installs as it stands. */
export const pythonEmitter: Emitter = {
  language: "python",
  check,
  publicNames: (pkg) => publicNames(layoutOf(pkg)),
  *emit(pkg, { overlays = [] } = {}) {
    if (hasErrors(check(pkg))) throw new DiagnosticError(check(pkg));
    const layout = overlays.length === 0 ? layoutOf(pkg) : layOut(pkg, overlays);
    yield* generatedFiles(layout);
    for (const { path, contents } of overlays) {
      yield { path: `${layout.packageName}/${inPackage(path, layout.packageName)}`, contents };
    }
  },
};

function* generatedFiles(layout: Layout): Iterable<GeneratedFile> {
  yield* projectFiles(layout);
  yield utilitiesFile(layout);
  for (const module of layout.modules) {
    const { resources, functions, enums, inputs, outputs } = module;
    yield initFile(layout, module);
    for (const resource of resources) yield resourceFile(layout, resource);
    for (const fn of functions) yield functionFile(layout, fn);
    if (enums[0]) yield enumsFile(layout, enums[0].file, enums);
    for (const objects of [inputs, outputs]) {
      if (objects[0]) yield objectsFile(layout, objects[0].file, objects);
    }
  }
}
