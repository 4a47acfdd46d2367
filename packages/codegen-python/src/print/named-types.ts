import { inWholePackage } from "@corbel/codegen";
import type { AbsentType, EnumType, Member, ObjectType, Overlay, Resource } from "@corbel/schema";
import { className, dotted, modulePath, packageName } from "../plan/identifiers.ts";
import { layoutOf, supplies } from "../plan/layout.ts";
import { hasDicts, type ObjectShape, objectClassName } from "../plan/shapes.ts";
import type { PythonFile } from "./python-file.ts";
import { quote } from "./syntax.ts";

/** The class of a resource or an enum: generated, hand-written or another package's. */
export function classOf(file: PythonFile, type: Resource | EnumType | AbsentType): string {
  const own = type.kind === "absent" ? undefined : file.layout.classes.get(type);
  if (own) return file.reference(own);
  // An extension has no provider class of its own.
  if (type.kind === "resource" && type.isProvider && type.package.extensionParameterization) {
    return `${file.pulumi}.ProviderResource`;
  }
  const found = type.kind !== "absent" && type.package !== file.layout.pkg && inWholePackage(type);
  const theirs = found ? layoutOf(found.whole).classes.get(found.member) : undefined;
  return inModule(file, type, theirs?.name ?? className(type.name));
}

export function objectClass(
  file: PythonFile,
  type: ObjectType,
  shape: ObjectShape,
  orDict: boolean,
): string {
  const { pkg, objectClasses, handWritten } = file.layout;
  const own = objectClasses[shape].get(type);
  if (own) {
    const name = file.reference(own);
    return orDict && hasDicts(pkg) ? `${file.typing("Union")}[${name}, ${name}Dict]` : name;
  }
  if (type.package !== pkg) {
    const stem = externalObjectName(type, shape);
    if (stem === undefined) return file.typing("Any");
    const name = inModule(file, type, shape === "output" ? `outputs.${stem}` : stem);
    // Another package's SDK may be older than TypedDicts.
    return orDict ? `${file.pulumi}.InputType[${name}]` : name;
  }
  const stem = className(type.name);
  const name = (shape === "output" ? [stem] : [`${stem}Args`, stem]).find((name) =>
    supplies(handWritten, modulePath(pkg, type.module), name),
  );
  if (name === undefined) return file.typing("Any");
  return shape === "output"
    ? inModule(file, type, name)
    : oneOf(file, [inModule(file, type, name)]);
}

/** The other package's SDK has no class for a direction in which it never uses the type. */
function externalObjectName(type: ObjectType, shape: ObjectShape): string | undefined {
  const found = inWholePackage(type);
  const theirs = found && layoutOf(found.whole).objectClasses[shape].get(found.member);
  return theirs?.name ?? (!found || type.isOverlay ? objectClassName(type, shape) : undefined);
}

/** Its kind is unknown, so the SDK looks for an args class when it meets a dict. */
export function absentInput(file: PythonFile, type: AbsentType): string {
  file.module(packageName(type.package));
  const module = dotted(packageName(type.package), modulePath(type.package, type.module));
  const name = quote(`${module}:${className(`${type.name}Args`)}`);
  return `${file.typing("Annotated")}[${file.typing("Any")}, ${name}]`;
}

/** The hand-written name, if Python has a binding and something supplies it. */
export function handWrittenName(file: PythonFile, overlay: Overlay): string | undefined {
  const binding = overlay.bindings.python;
  if (!binding) return undefined;
  const { pkg, handWritten } = file.layout;
  const { name = className(overlay.name), import: source } = binding;
  if (source && !source.startsWith(".")) return `${file.module(source)}.${name}`;
  const wanted = source ? source.slice(1) : dotted(modulePath(pkg, overlay.module));
  const isSupplied = handWritten.some(
    ({ module, stem, names, exported }) =>
      (exported.has(name) && dotted(module) === wanted) ||
      (names.has(name) && dotted(module, stem) === wanted),
  );
  return isSupplied && overlay.package === pkg ? file.fromRoot(dotted(wanted, name)) : undefined;
}

/** A union to type checkers, and `Any` to Pulumi's runtime, which fails on a list or dict in one. */
export function oneOf(file: PythonFile, members: readonly string[]): string {
  return `${file.utilities}.OneOf[${members.join(", ")}]`;
}

function inModule(file: PythonFile, member: Member, name: string): string {
  const root = file.module(packageName(member.package));
  return dotted(root, modulePath(member.package, member.module), name);
}
