import { avoidDevices, type GeneratedFile, type OverlayFile } from "@corbel/codegen";
import { inPackage } from "../plan/hand-written.ts";
import type { Layout } from "../plan/layout.ts";
import { functionFile } from "./function.ts";
import { initFile, varsFile } from "./package-init.ts";
import { projectFiles } from "./project.ts";
import { resourceFile } from "./resource.ts";
import { utilityFiles } from "./runtime.ts";
import { enumsFile, objectsFile } from "./type-files.ts";

/** Every file of the SDK, one at a time. */
export function* sdkFiles(
  layout: Layout,
  overlays: readonly OverlayFile[],
): Iterable<GeneratedFile> {
  yield* projectFiles(layout);
  yield* utilityFiles(layout);
  for (const module of layout.modules) {
    const { resources, functions, enums, inputs, outputs } = module;
    yield initFile(layout, module);
    if (module.hasVars) yield varsFile(layout, module);
    for (const resource of resources) yield resourceFile(layout, resource);
    for (const fn of functions) yield functionFile(layout, fn);
    if (enums[0]) yield enumsFile(layout, enums[0].file, enums);
    for (const objects of [inputs, outputs]) {
      if (objects[0]) yield objectsFile(layout, objects[0].file, objects);
    }
  }
  for (const { path, contents } of overlays) {
    const inside = inPackage(path, layout.packageName).replace(/.*\//s, (folder) =>
      avoidDevices(folder),
    );
    yield { path: `${layout.packageName}/${inside}`, contents };
  }
}
