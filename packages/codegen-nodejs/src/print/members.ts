import type { GeneratedFile } from "@corbel/codegen";
import type { Folder } from "../plan/folder.ts";
import type { Plan } from "../plan/plan.ts";
import { DeclarationFile } from "./declaration-file.ts";
import { declareFunction, defineFunction } from "./function.ts";
import { exportsByFile, reexport } from "./index-files.ts";
import { declareResource, defineResource } from "./resource.ts";
import { HEADER } from "./syntax.ts";

/** A resource or a function, which has a JavaScript file and a type file of its own. */
export interface MemberPrinter {
  /** Names that it declares inside a namespace, where they would hide an import. */
  readonly inner: readonly (string | undefined)[];
  declare(file: DeclarationFile): void;
  define(): GeneratedFile;
}

/** By each member's file. */
export function memberPrinters(plan: Plan): Map<string, MemberPrinter> {
  const printers = new Map<string, MemberPrinter>();
  for (const [resource, names] of plan.resources) {
    printers.set(names.self.file, {
      inner: names.methods.flatMap(({ args, result }) => [args, result]),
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
  const members = [...exportsByFile(folder)].flatMap(([path, exports]) => {
    const printer = printers.get(path);
    if (!printer) return [];
    return {
      path,
      exports,
      printer,
      names: [...exports.map(({ name }) => name), ...printer.inner],
    };
  });
  const open = (path: string, held: typeof members): DeclarationFile =>
    new DeclarationFile(
      plan,
      path,
      held.flatMap(({ names }) => names),
      new Set(held.map((member) => member.path)),
    );

  const shared = plan.isDense && members.length > 0 && open(folder.membersFile, members);
  for (const member of members) {
    const { path, exports, printer } = member;
    const file = shared || open(path, [member]);
    printer.declare(file);
    if (!shared) yield file.finish();
    else
      yield {
        path: `${path}.d.ts`,
        contents: HEADER + reexport(path, folder.membersFile, exports),
      };
    yield printer.define();
  }
  if (shared) yield shared.finish();
}
