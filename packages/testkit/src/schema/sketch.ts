import fc from "fast-check";
import type { Documented, SchemaScalar } from "./document-types.ts";
import type { Vocabulary } from "./names.ts";

/*
 * A sketch is a schema whose references are numbers, counted round whatever members exist. Every
 * sketch gives a valid document, so fast-check can shrink any part of one without breaking the rest.
 */

export type Primitive = "string" | "boolean" | "integer" | "number";

export type TypeSketch = { readonly plain: boolean } & (
  | { readonly kind: Primitive | "Any" | "Json" | "Asset" | "Archive" | "stringMap" }
  | { readonly kind: "named" | "resource" | "dangling" | "tagged"; readonly target: number }
  | { readonly kind: "array" | "map"; readonly element: TypeSketch }
  | { readonly kind: "union"; readonly members: readonly TypeSketch[]; readonly fallback: boolean }
);

export interface PropertySketch {
  readonly name: string;
  readonly type: TypeSketch;
  readonly required: boolean;
  readonly secret: boolean;
  readonly replaceOnChanges: boolean;
  /** Used where the type can take a default or a constant. */
  readonly preset: Preset | undefined;
  readonly docs: Documented;
}

export interface Preset {
  readonly source: "default" | "const" | "environment" | "both";
  readonly values: Readonly<Record<Primitive, SchemaScalar>>;
}

export interface MemberSketch {
  readonly module: string;
  readonly name: string;
  readonly docs: Documented;
}

export interface NamedTypeSketch extends MemberSketch {
  readonly body:
    | { readonly properties: readonly PropertySketch[] }
    | {
        readonly base: Primitive;
        readonly members: readonly { value: SchemaScalar; name?: string; docs: Documented }[];
      };
}

export interface Signature {
  readonly inputs: readonly PropertySketch[];
  readonly result: readonly PropertySketch[] | TypeSketch | undefined;
}

interface FunctionSketch extends MemberSketch, Signature {
  readonly positional: boolean;
  readonly outputOnly: boolean;
}

export interface ResourceBody {
  readonly inputs: readonly PropertySketch[];
  readonly outputs: readonly PropertySketch[];
  readonly methods: readonly (Signature & { name: string; docs: Documented })[];
}

interface ResourceSketch extends MemberSketch, ResourceBody {
  /** Whether the inputs are outputs too, as they usually are. */
  readonly echoes: boolean;
  readonly hasState: boolean;
  readonly isComponent: boolean;
  readonly aliased: boolean;
}

export interface PackageSketch {
  readonly name: string;
  readonly description: string | undefined;
  /** Tokens in the style of a bridged provider, with its compatibility mode. */
  readonly bridged: boolean;
  readonly types: readonly NamedTypeSketch[];
  readonly resources: readonly ResourceSketch[];
  readonly functions: readonly FunctionSketch[];
  readonly provider: ResourceBody | undefined;
  readonly config: readonly PropertySketch[];
}

const weighted = <T>(weight: number, arbitrary: fc.Arbitrary<T>): fc.WeightedArbitrary<T> => ({
  weight,
  arbitrary,
});

const oneIn = (odds: number): fc.Arbitrary<boolean> => fc.nat(odds - 1).map((n) => n === odds - 1);

const sometimes = <T>(arbitrary: fc.Arbitrary<T>, odds = 3): fc.Arbitrary<T | undefined> =>
  fc.oneof(
    { withCrossShrink: true },
    weighted(odds - 1, fc.constant(undefined)),
    weighted(1, arbitrary),
  );

const record = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }): fc.Arbitrary<T> =>
  fc.record(model, { noNullPrototype: true }) as fc.Arbitrary<T>;

const INTEGERS = [0, 1, -1, 42, 2147483647, -2147483648];
const NUMBERS = [0, 1, 0.5, -1.5, 1e21, 1e-7];

function typeSketch(dangling: boolean, depth: number): fc.Arbitrary<TypeSketch> {
  const plain = oneIn(6);
  const simple = (...kinds: TypeSketch["kind"][]) =>
    record({
      kind: fc.constantFrom(...kinds),
      plain,
      target: fc.nat(7),
    }) as fc.Arbitrary<TypeSketch>;
  const leaves = [
    weighted(6, simple("string", "boolean", "integer", "number")),
    weighted(6, simple("named")),
    weighted(2, simple("Any", "Json", "Asset", "Archive", "stringMap", "resource", "tagged")),
    weighted(dangling ? 2 : 0, simple("dangling")),
  ];
  let type = fc.oneof({ withCrossShrink: true }, ...leaves);
  const collection = (element: fc.Arbitrary<TypeSketch>): fc.Arbitrary<TypeSketch> =>
    record({ kind: fc.constantFrom("array", "map"), plain, element });
  let deep = type;
  for (let level = 0; level < depth; level++) {
    const members = fc.array(type, { minLength: 2, maxLength: 3 });
    deep = collection(deep);
    type = fc.oneof(
      { withCrossShrink: true },
      ...leaves,
      weighted(4, collection(type)),
      weighted(1, record({ kind: fc.constant("union"), plain, members, fallback: oneIn(3) })),
      weighted(1, deep),
    );
  }
  return type;
}

export function packageSketch(
  vocabulary: Vocabulary,
  { dangling, maxMembers, maxDepth }: { dangling: boolean; maxMembers: number; maxDepth: number },
): fc.Arbitrary<PackageSketch> {
  const { text, module, typeName } = vocabulary;
  const list = <T>(item: fc.Arbitrary<T>, maxLength: number): fc.Arbitrary<T[]> =>
    fc.array(item, { maxLength, size: "max" });
  const docs = record<Documented>({
    description: sometimes(text),
    deprecationMessage: sometimes(text, 8),
  });
  const scalars = {
    string: fc.oneof(fc.constant(""), text),
    boolean: fc.boolean(),
    integer: fc.constantFrom(...INTEGERS),
    number: fc.constantFrom(...NUMBERS),
  };
  const type = typeSketch(dangling, maxDepth);
  const preset = record<Preset>({
    source: fc.constantFrom("default", "const", "environment", "both"),
    values: record(scalars),
  });
  const properties = list(
    record<PropertySketch>({
      name: vocabulary.property,
      type,
      required: oneIn(3),
      secret: oneIn(5),
      replaceOnChanges: oneIn(8),
      preset: sometimes(preset),
      docs,
    }),
    4,
  );
  const enumOf = (base: Primitive, value: fc.Arbitrary<SchemaScalar>) =>
    record({
      base: fc.constant(base),
      members: fc.uniqueArray(record({ value, name: sometimes(vocabulary.enumName), docs }), {
        minLength: 1,
        maxLength: 4,
        selector: (member) => member.value,
      }),
    });
  const body = fc.oneof(
    { withCrossShrink: true },
    weighted(12, record({ properties })),
    weighted(4, enumOf("string", vocabulary.enumValue)),
    ...(["integer", "number", "boolean"] as const).map((base) =>
      weighted(1, enumOf(base, scalars[base])),
    ),
  );
  const signature = {
    inputs: properties,
    result: fc.oneof(
      { withCrossShrink: true },
      weighted(1, fc.constant(undefined)),
      weighted(4, properties),
      weighted(1, type),
    ),
  };
  const method = record({ name: vocabulary.methodName, docs, ...signature });
  const resourceBody = {
    inputs: properties,
    outputs: properties,
    methods: sometimes(list(method, 2)).map((methods) => methods ?? []),
  };
  return record<PackageSketch>({
    name: vocabulary.packageName,
    description: sometimes(text),
    bridged: oneIn(3),
    types: list(record<NamedTypeSketch>({ module, name: typeName, docs, body }), maxMembers),
    resources: list(
      record<ResourceSketch>({
        module,
        name: typeName,
        docs,
        ...resourceBody,
        echoes: fc.boolean(),
        hasState: fc.boolean(),
        isComponent: oneIn(3),
        aliased: oneIn(5),
      }),
      Math.ceil(maxMembers / 2),
    ),
    functions: list(
      record<FunctionSketch>({
        module,
        name: vocabulary.functionName,
        docs,
        ...signature,
        positional: oneIn(5),
        outputOnly: oneIn(8),
      }),
      Math.ceil(maxMembers / 2),
    ),
    provider: sometimes(record(resourceBody), 2),
    config: sometimes(properties, 2).map((variables) => variables ?? []),
  });
}
