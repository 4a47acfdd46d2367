import type { GeneratedFile } from "@corbel/codegen";
import type { Export, Folder } from "../plan/folder.ts";
import type { Plan } from "../plan/plan.ts";
import { DeclarationFile } from "./declaration-file.ts";
import { declareFunction, defineFunction } from "./function.ts";
import { exportsByFile, reexport } from "./index-files.ts";
import { defineResource } from "./resource.ts";
import { declareResource } from "./resource-types.ts";
import { HEADER } from "./syntax.ts";

/** A resource or a function, which has a JavaScript file and a type file of its own. */
export interface MemberPrinter {
  /** Names that it declares inside a namespace, where they would hide others. */
  readonly inner: readonly string[];
  declare(file: DeclarationFile): void;
  define(): GeneratedFile;
}

interface Member extends MemberPrinter {
  readonly path: string;
  readonly exports: readonly Export[];
}

/** By each member's file. */
export function memberPrinters(plan: Plan): Map<string, MemberPrinter> {
  const printers = new Map<string, MemberPrinter>();
  for (const [resource, names] of plan.resources) {
    printers.set(names.self.file, {
      inner: names.methods.flatMap(({ args, result }) => [args ?? [], result ?? []].flat()),
      declare: (file) => declareResource(file, plan, resource, names),
      define: () => defineResource(plan, resource, names),
    });
  }
  for (const [fn, names] of plan.functions) {
    printers.set(names.file, {
      inner: [],
      declare: (file) => declareFunction(file, fn, names),
      define: () => defineFunction(plan, fn, names),
    });
  }
  return printers;
}

/**
 * A module's resources and functions. A dense SDK declares them all in `folder.membersFile`, since
 * each file costs the compiler memory; their own type files then serve only a direct import.
 */
export function* printMembers(
  plan: Plan,
  folder: Folder,
  printers: ReadonlyMap<string, MemberPrinter>,
): Iterable<GeneratedFile> {
  const members = [...exportsByFile(folder)].flatMap(([path, exports]): Member[] => {
    const printer = printers.get(path);
    return printer ? [{ ...printer, path, exports }] : [];
  });
  for (const member of members) {
    const { path, exports } = member;
    yield plan.isDense
      ? { path: `${path}.d.ts`, contents: HEADER + reexport(path, folder.membersFile, exports) }
      : declareMembers(plan, path, [member]);
    yield member.define();
  }
  if (plan.isDense && members.length > 0) yield declareMembers(plan, folder.membersFile, members);
}

function declareMembers(plan: Plan, path: string, members: readonly Member[]): GeneratedFile {
  const inner = new Set(members.flatMap((member) => member.inner));
  const declared = members.flatMap(({ exports }) => exports.map(({ name }) => name));
  // A class that a namespace hides is imported under another name, even from this very file.
  const inReach = members.filter(({ exports }) => !exports.some(({ name }) => inner.has(name)));
  const standsFor = new Set(inReach.map((member) => member.path));
  const file = new DeclarationFile(plan, path, [...declared, ...inner], standsFor);
  for (const member of members) member.declare(file);
  return file.finish();
}
