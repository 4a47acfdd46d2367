import { checkFolders } from "@corbel/codegen";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import { report } from "./catalogue.ts";
import { exportsOf, generatedMembers, structsOf } from "./plan/exports.ts";
import { areCamelCase, fieldName, fitsInTag } from "./plan/fields.ts";
import type { HandWritten } from "./plan/hand-written.ts";
import { isImportPath, layoutOf } from "./plan/layout.ts";
import { membersOf, type Plan } from "./plan/plan.ts";

const OPTIONS = ["language", "go"];

/** The paths that go into import statements and `go.mod`. */
export function checkPaths({ pkg, layout }: Plan): Diagnostic[] {
  const { importBasePath, modulePath, internalDependencies = [] } = pkg.language.go;
  const paths: [string | undefined, Path][] = [
    [importBasePath, [...OPTIONS, "importBasePath"]],
    [modulePath, [...OPTIONS, "modulePath"]],
    ...internalDependencies.map((path, index): [string, Path] => [
      path || "/",
      [...OPTIONS, "internalDependencies", index],
    ]),
    ...pkg.externals.map((external): [string, Path] => [layoutOf(external).importBasePath, []]),
    ...pkg.overlays.map(({ bindings, path }): [string | undefined, Path] => [
      bindings.go?.import?.replace(/^\.(\/|$)/, ""),
      path,
    ]),
  ];
  const diagnostics = paths.flatMap(([path, place]) =>
    path && !isImportPath(path) ? [report("invalid-import-path", place, { path })] : [],
  );
  const { importBasePath: base, modulePath: module } = layout;
  if (!`${base}/`.startsWith(`${module}/`)) {
    diagnostics.push(report("module-path-mismatch", [...OPTIONS, "modulePath"], { module, base }));
  }
  const runtime = layout.filePath(layout.runtime, "");
  return [...diagnostics, ...checkFolders(pkg, "Go", runtime, layout.folderOf)];
}

export function checkNames(plan: Plan): Diagnostic[] {
  const diagnostics = [...plan.names.diagnostics];
  if ((plan.pkg.language.go.generics ?? "none") !== "none") {
    diagnostics.push(report("generics-unsupported", [...OPTIONS, "generics"]));
  }
  for (const { modules } of plan.units) {
    if (modules.length > 1) {
      const place = modules.flatMap(membersOf).at(-1)?.path ?? [];
      diagnostics.push(report("import-cycle", place, { folders: modules.map(({ path }) => path) }));
    }
    const members = modules.flatMap((module) => generatedMembers(plan, module));
    for (const { properties, fields } of members.flatMap((member) => structsOf(plan, member))) {
      if (areCamelCase(properties)) continue;
      for (const { name, path } of properties) {
        if (!fitsInTag(name)) diagnostics.push(report("property-left-out", path, { name }));
      }
      for (const { name: given, property } of fields()) {
        const wanted = fieldName(property.name);
        if (given === wanted || given === `${wanted}_`) continue;
        diagnostics.push(report("renamed", property.path, { wanted, given }));
      }
    }
  }
  return diagnostics;
}

export function checkHandWritten(plan: Plan, handWritten: HandWritten): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const module of plan.units.flatMap((unit) => unit.modules)) {
    const declared = handWritten.get(module.path);
    if (!declared) continue;
    for (const member of generatedMembers(plan, module)) {
      for (const { name, path } of exportsOf(plan, member)) {
        const file = declared.get(name);
        if (file) diagnostics.push(report("overlay-redeclares", path, { name, file }));
      }
    }
  }
  return diagnostics;
}
