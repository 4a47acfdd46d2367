import type { Emitter, GeneratedFile, OverlayFile, PublicName } from "@corbel/codegen";
import { checkPlan } from "./check.ts";
import { allFolders, type Plan, planOf, planSdk } from "./plan/plan.ts";
import { printConfig } from "./print/config.ts";
import { printObjectDefaults } from "./print/fields.ts";
import { printIndex, printRegistry } from "./print/index-files.ts";
import { memberPrinters, printMembers } from "./print/members.ts";
import { printPackageJson, printReadme } from "./print/package-files.ts";
import { printShorthands } from "./print/shorthands.ts";
import { printAliases, printTypes } from "./print/types.ts";
import { printUtilities } from "./print/utilities.ts";

/** Generates an npm package of JavaScript and type files, which needs no build. */
export const nodejsEmitter: Emitter = {
  language: "nodejs",
  check: (pkg) => checkPlan(planOf(pkg)),
  publicNames: (pkg) => publicNames(planOf(pkg)),
  emit: (pkg, { overlays = [] } = {}) =>
    files(overlays.length === 0 ? planOf(pkg) : planSdk(pkg, overlays), overlays),
};

function* files(plan: Plan, overlays: readonly OverlayFile[]): Iterable<GeneratedFile> {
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

function* publicNames(plan: Plan): Iterable<PublicName> {
  const members = new Map<unknown, readonly string[]>();
  for (const { self, methods } of plan.resources.values()) {
    const names = methods.flatMap(({ name, args, result }) => [name, args ?? [], result ?? []]);
    members.set(self, names.flat());
  }
  for (const declaration of plan.typeFolders.flatMap(({ declarations }) => declarations)) {
    if (declaration.kind === "enum") members.set(declaration.self, declaration.members);
  }
  for (const { qualifier, exports } of allFolders(plan)) {
    for (const found of exports.values()) {
      const { name, path } = found;
      if (!path) continue;
      yield { name: qualifier + name, path };
      for (const member of members.get(found) ?? []) {
        yield { name: `${qualifier}${name}.${member}`, path };
      }
    }
  }
}
