import { inWholePackage } from "@corbel/codegen";
import type { AbsentType, OverlayType, PrimitiveName, Type, TypeUse } from "@corbel/schema";
import { bindingOf } from "./hand-written.ts";
import { exportedName } from "./identifiers.ts";
import { type GoPackage, layoutOf } from "./layout.ts";
import { type Plan, planOf } from "./plan.ts";
import { type NamedType, Need } from "./variants.ts";

/** What is left of a type inside its arrays and maps. */
export interface Leaf {
  /** A `value` is hand-written, or a scalar of Pulumi's own. An `interface` can be nil as it is. */
  readonly sort: "value" | "interface" | "object" | "enum" | "resource";
  /** The stem of its variants' names: `String`, `BucketRule`. */
  readonly name: string;
  /** Not set for the types in package `pulumi`. */
  readonly home?: GoPackage;
  /** Its plain type, where that is not called `name`. */
  readonly plain?: string;
  readonly scalar?: PrimitiveName;
  has(suffix: string, need: Need): boolean;
}

export interface GoType {
  readonly leaf: Leaf;
  /** The outermost is first. */
  readonly wrappers: readonly ("Array" | "Map")[];
  /** How many levels from the outside are plain in the input shape. The leaf is a level too. */
  readonly plainLevels: number;
}

/** Pulumi's core SDK has its collections three levels deep, bar one. */
const CORE_COLLECTION = /^(?!MapArrayArray$)(Array|Map){0,3}$/;

function core(name: string, plain: string, scalar?: PrimitiveName): Leaf {
  const has = (suffix: string): boolean => suffix === "Ptr" || CORE_COLLECTION.test(suffix);
  return { sort: scalar ? "value" : "interface", name, plain, scalar, has };
}

export const ANY = core("", "interface{}");
export const CORE = {
  string: core("String", "string", "string"),
  integer: core("Int", "int", "integer"),
  number: core("Float64", "float64", "number"),
  boolean: core("Bool", "bool", "boolean"),
  asset: core("AssetOrArchive", "pulumi.AssetOrArchive"),
  archive: core("Archive", "pulumi.Archive"),
  any: ANY,
  json: ANY,
} as const;

/** Collection names read from the inside out: `[]map[string]T` is `TMapArray`. */
export function suffixOf({ leaf, wrappers }: GoType, optional: boolean, fromLevel = 0): string {
  let suffix = "";
  for (let level = wrappers.length - 1; level >= fromLevel; level--) suffix += wrappers[level];
  return optional && wrappers.length === 0 && !isNillable(leaf) ? "Ptr" : suffix;
}

export function isNillable({ sort }: Leaf): boolean {
  return sort === "interface" || sort === "resource";
}

/**
 * A type for a place that has an input shape, or has none. Where Go lacks the input type that it
 * calls for, the innermost levels become `interface{}`, in both shapes so that they still agree.
 */
export function goTypeOf(plan: Plan, use: TypeUse, optional: boolean, isInput: boolean): GoType {
  const wrappers: ("Array" | "Map")[] = [];
  let plainLevels = use.plain ? 1 : 0;
  let { type } = use;
  while (type.kind === "array" || type.kind === "map") {
    wrappers.push(type.kind === "array" ? "Array" : "Map");
    if (type.element.plain && plainLevels === wrappers.length) plainLevels++;
    type = type.element.type;
  }

  const goType = { leaf: leafOf(plan, type), wrappers, plainLevels };
  if (type.kind === "overlay") {
    const { leaf } = goType;
    const isWhole = leaf.has(suffixOf(goType, optional), isInput ? Need.input : Need.output);
    if (!isWhole) goType.leaf = CORE[type.fallback.kind];
  }
  while (isInput && !hasInputShape(goType, optional)) {
    if (goType.leaf === ANY) wrappers.pop();
    goType.leaf = ANY;
  }
  return goType;
}

function hasInputShape(type: GoType, optional: boolean): boolean {
  const { leaf, wrappers, plainLevels } = type;
  if (plainLevels > wrappers.length && leaf.sort !== "object") return true;
  return leaf.has(suffixOf(type, optional, plainLevels), Need.input);
}

function leafOf(plan: Plan, type: Exclude<Type, { kind: "array" | "map" }>): Leaf {
  switch (type.kind) {
    case "object":
    case "enum":
    case "resource":
      return type.package === plan.pkg ? ownLeaf(plan, type) : externalLeaf(type);
    case "union": {
      const relaxed = type.members.find((member) => member.type.kind === "enum")?.type;
      return relaxed?.kind === "enum" ? CORE[relaxed.base.kind] : ANY;
    }
    case "overlay":
      return handWrittenLeaf(plan, type) ?? CORE[type.fallback.kind];
    case "absent":
      return type.fallback ? CORE[type.fallback.kind] : guessedLeaf(type);
    default:
      return CORE[type.kind];
  }
}

function ownLeaf(plan: Plan, type: NamedType, home = plan.homeOf(type)): Leaf {
  const name = plan.names.of(type);
  const variants = plan.variants.get(type);
  // An extension's provider is not generated.
  if (name === undefined) return ANY;
  const supplied = plan.leftOut.has(type) && plan.suppliedIn(home.folder);
  return {
    sort: type.kind,
    name,
    home,
    scalar: type.kind === "enum" ? type.base.kind : undefined,
    has: supplied
      ? declaredIn(supplied, name)
      : (suffix, need) => (variants?.get(suffix) ?? Need.plain) >= need,
  };
}

/** Its name and its variants depend on the rest of its package. */
function externalLeaf(type: NamedType): Leaf {
  const found = inWholePackage(type);
  if (!found) return guessedLeaf(type);
  const { whole, member } = found;
  const plan = planOf(whole);
  return ownLeaf(plan, member, plan.layout.packageAt(plan.layout.folderOf(member.module)));
}

function guessedLeaf(type: NamedType | AbsentType): Leaf {
  const layout = layoutOf(type.package);
  return {
    sort: type.kind !== "absent" ? type.kind : type.of === "type" ? "object" : "resource",
    name: exportedName(type.name),
    home: layout.packageAt(layout.folderOf(type.module)),
    has: isShallow,
  };
}

function handWrittenLeaf(plan: Plan, { overlay }: OverlayType): Leaf | undefined {
  const binding = overlay.package === plan.pkg ? bindingOf(overlay, plan.layout) : undefined;
  if (!binding) return undefined;
  const { name, home, isInside } = binding;
  if (!isInside) return { sort: "value", name, home, has: isShallow };
  const supplied = plan.suppliedIn(home.folder);
  if (!supplied?.has(name)) return undefined;
  return { sort: "value", name, home, has: declaredIn(supplied, name) };
}

function declaredIn(names: ReadonlyMap<string, string>, name: string): Leaf["has"] {
  return (suffix, need) =>
    names.has(`${name}${suffix}Output`) &&
    (need < Need.input || names.has(`${name}${suffix}Input`));
}

/** The variants to expect of a package that cannot be seen. */
function isShallow(suffix: string): boolean {
  return /^(Ptr|Array|Map)?$/.test(suffix);
}
