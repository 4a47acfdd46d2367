import type { PrimitiveName, Property, Type, TypeUse, UnionType } from "@corbel/schema";
import type { ObjectShape } from "../plan/shapes.ts";
import { absentInput, classOf, handWrittenName, objectClass, oneOf } from "./named-types.ts";
import type { PythonFile } from "./python-file.ts";
import { literal } from "./syntax.ts";
import { findTags, type Tags } from "./union-tags.ts";

/** How one place spells its types. */
export interface Spelling {
  readonly shape: ObjectShape;
  /** Each level that is not `plain` may be an Output. */
  readonly wraps: boolean;
  /** An object may also be given as a dict. Getters leave this out: the runtime reads theirs. */
  readonly dicts: boolean;
}

export const OUTPUT: Spelling = { shape: "output", wraps: false, dicts: false };

const BUILT_INS: Record<PrimitiveName, string> = {
  string: "str",
  boolean: "bool",
  integer: "int",
  number: "float",
};

/** `Input[T]` holds `T` twice, so each level doubles the runtime's work. Deeper Outputs still work. */
const WRAPPED_LEVELS = 8;
/** Python refuses brackets nested 200 deep. */
const TYPED_LEVELS = 48;

export function propertyAnnotation(
  file: PythonFile,
  property: Property,
  spelling: Spelling,
  optional = !property.required,
): string {
  const { type, const: constant } = property;
  // No float is a literal type, and the runtime turns an output into an int only if it is typed `int`.
  const isLiteral =
    constant !== undefined &&
    (typeof constant !== "number" || (type.kind === "integer" && spelling.shape !== "output"));
  const bare = isLiteral
    ? `${file.typing("Literal")}[${literal(constant)}]`
    : annotation(file, type, spelling);
  const text = optional ? `${file.typing("Optional")}[${bare}]` : bare;
  return takesOutputs(property, spelling, 0) ? `${file.pulumi}.Input[${text}]` : text;
}

export function annotation(file: PythonFile, type: Type, spelling: Spelling, depth = 0): string {
  if (depth > TYPED_LEVELS) return file.typing("Any");
  switch (type.kind) {
    case "string":
    case "boolean":
    case "integer":
    case "number":
      return file.builtin(BUILT_INS[type.kind]);
    case "any":
    case "json":
      return file.typing("Any");
    case "archive":
      return `${file.pulumi}.Archive`;
    case "asset":
      return `${file.typing("Union")}[${file.pulumi}.Asset, ${file.pulumi}.Archive]`;
    case "array":
      return `${file.typing("Sequence")}[${nested(file, type.element, spelling, depth + 1)}]`;
    case "map": {
      const element = nested(file, type.element, spelling, depth + 1);
      return `${file.typing("Mapping")}[${file.builtin("str")}, ${element}]`;
    }
    case "union":
      return spelling.shape === "output"
        ? (taggedUnion(file, type) ?? annotation(file, collapse(type), spelling))
        : inputUnion(file, type, spelling, depth + 1);
    case "object":
      return objectClass(file, type, spelling.shape, spelling.dicts);
    case "enum":
      return type.base.kind === "boolean" ? file.builtin("bool") : classOf(file, type);
    case "resource":
      return classOf(file, type);
    case "overlay": {
      const name = handWrittenName(file, type.overlay);
      return name ? oneOf(file, [name]) : annotation(file, type.fallback, spelling);
    }
    case "absent":
      if (type.of !== "type") return classOf(file, type);
      if (type.fallback) return annotation(file, type.fallback, spelling);
      return spelling.shape === "output" ? file.typing("Any") : absentInput(file, type);
  }
}

function takesOutputs({ type, plain }: TypeUse, { wraps }: Spelling, depth: number): boolean {
  if (!wraps || depth >= WRAPPED_LEVELS || type.kind === "any" || type.kind === "json")
    return false;
  return !plain || (type.kind === "union" && type.members.some((member) => !member.plain));
}

function nested(file: PythonFile, use: TypeUse, spelling: Spelling, depth: number): string {
  const text = annotation(file, use.type, spelling, depth);
  return takesOutputs(use, spelling, depth) ? `${file.pulumi}.Input[${text}]` : text;
}

function inputUnion(file: PythonFile, type: UnionType, spelling: Spelling, depth: number): string {
  const members = alternatives(type);
  const texts = [...new Set(members.map((member) => annotation(file, member, spelling, depth)))];
  if (members.every(primitiveOf)) {
    return texts.length === 1
      ? (texts[0] as string)
      : `${file.typing("Union")}[${texts.join(", ")}]`;
  }
  // Only the annotations with no dicts are read at run time.
  const tags = spelling.dicts ? undefined : findTags(type, members);
  if (!tags) return oneOf(file, texts);
  const table = tagTable(tags, (object) => annotation(file, object, spelling, depth));
  return `${file.utilities}.ChosenBy[${oneOf(file, texts)}, ${table}]`;
}

/** The tag's key, and then a dict from each of its values to a class. */
function tagTable({ key, objects }: Tags, spell: (object: Type) => string): string {
  const classes = [...objects].map(([tag, object]) => `${literal(tag)}: ${spell(object)}`);
  return `${literal(key)}, {${classes.join(", ")}}`;
}

/** An output that is one of several objects, or a scalar, where a tag says which object. */
function taggedUnion(file: PythonFile, type: UnionType): string | undefined {
  const members = alternatives(type);
  const tags = findTags(type, members);
  // The runtime fails on a list in a union.
  if (
    !tags ||
    !members.every(
      (member) => (member.kind === "object" && !member.isOverlay) || primitiveOf(member),
    )
  )
    return undefined;
  const spell = (member: Type): string => {
    const kind = primitiveOf(member);
    return annotation(file, kind ? { kind } : member, OUTPUT);
  };
  const texts = new Set(members.map(spell));
  if (texts.has(file.typing("Any"))) return undefined;
  const union = `${file.typing("Union")}[${[...texts].join(", ")}]`;
  return `${file.utilities}.Tagged[${union}, ${tagTable(tags, spell)}]`;
}

/** Any other output has one type. Only `Any` lets the runtime take both scalars and collections. */
function collapse(type: UnionType): Type {
  const members = alternatives(type);
  const kinds = new Set(members.map(primitiveOf));
  const [kind] = kinds;
  if (kinds.size === 1 && kind) return { kind };
  const stated = members.find((member) => member.kind === "enum")?.base ?? type.fallback;
  // The runtime would cut the fraction off a number that is typed `int`.
  const loses = kinds.has(undefined) || (stated?.kind === "integer" && kinds.has("number"));
  return stated && !loses ? stated : { kind: "any" };
}

function alternatives(type: Type): Type[] {
  return type.kind === "union" ? type.members.flatMap(({ type }) => alternatives(type)) : [type];
}

function primitiveOf(type: Type): PrimitiveName | undefined {
  const { kind = "any" } =
    (type.kind === "enum" ? type.base : "fallback" in type ? type.fallback : type) ?? {};
  return Object.hasOwn(BUILT_INS, kind) ? (kind as PrimitiveName) : undefined;
}
