import type { GeneratedFile, OverlayFile } from "@corbel/codegen";
import type { Plan } from "../plan/plan.ts";
import { printConfig } from "./config.ts";
import { printObjectDefaults } from "./fields.ts";
import { printIndex, printRegistry } from "./index-files.ts";
import { memberPrinters, printMembers } from "./members.ts";
import { printPackageJson, printReadme } from "./package-files.ts";
import { printUtilities } from "./runtime.ts";
import { printShorthands } from "./shorthands.ts";
import { printAliases, printTypes } from "./types.ts";

/** Every file of the SDK, one at a time. */
export function* sdkFiles(plan: Plan, overlays: readonly OverlayFile[]): Iterable<GeneratedFile> {
  const { pkg } = plan;
  yield printPackageJson(plan);
  if (!overlays.some(({ path }) => path === "README.md")) yield printReadme(pkg);
  yield* printUtilities(pkg);
  yield printObjectDefaults(pkg);
  yield printRegistry(plan);
  if (plan.isDense) yield printShorthands();
  const printers = memberPrinters(plan);
  for (const folder of plan.moduleFolders) {
    yield* printIndex(folder, true, plan.isDense ? printers : undefined);
    yield* printMembers(plan, folder, printers);
  }
  if (plan.config.size > 0) yield* printConfig(plan);

  yield* printIndex(plan.typesRoot, false);
  for (const types of plan.typeFolders) {
    const isEmpty = types.declarations.length === 0;
    if (isEmpty || types.file !== types.folder.index) yield* printIndex(types.folder, false);
    if (!isEmpty) yield* printTypes(plan, types);
  }
  for (const [file, aliases] of plan.handWritten.aliases) yield printAliases(plan, file, aliases);
  yield* overlays;
}
