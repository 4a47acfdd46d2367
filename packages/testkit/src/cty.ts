import fc from "fast-check";

/** A Terraform type in its JSON form. */
export type CtyTypeDocument =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", CtyTypeDocument]
  | readonly ["tuple", readonly CtyTypeDocument[]]
  | readonly ["object", { readonly [name: string]: CtyTypeDocument }];

/**
 * A value in the JSON form of Terraform's state, where a dynamic value is `{ type, value }`. A
 * number is given as decimal text, which that form allows, so that `JSON.stringify` keeps it exact.
 */
export type CtyValueDocument =
  | null
  | boolean
  | string
  | readonly CtyValueDocument[]
  | { readonly [key: string]: CtyValueDocument };

/** Limits the Terraform types and values that are generated. */
export interface CtyConstraints {
  /** Whether `dynamic` types appear; true unless given. */
  readonly dynamic?: boolean;
  /** Whether any value may be null; true unless given. */
  readonly nulls?: boolean;
  /** Whether numbers may have more digits than a double holds; true unless given. */
  readonly longNumbers?: boolean;
  /** How many collections may nest; 3 unless given. */
  readonly maxDepth?: number;
}

const AWKWARD_TEXT = [
  "",
  "__proto__",
  "constructor",
  "a.b",
  "type",
  "value",
  "0",
  "\ufeffx",
  '"\\\n\0',
  "é😀",
];

const LONG_NUMBERS = [
  "9007199254740993",
  "9223372036854775807",
  "-9223372036854775809",
  "18446744073709551617",
];

/** In NFC, as Terraform keeps all text. */
const text = fc.oneof(
  fc.string({ maxLength: 6 }),
  fc.constantFrom(...AWKWARD_TEXT),
  fc.string({ unit: "binary", maxLength: 40 }).map((string) => string.normalize()),
);

const attributeName = fc.oneof(
  fc.stringMatching(/^[a-z]{1,4}(_[a-z0-9]{1,3})?$/),
  fc.constantFrom("type", "value", "constructor", "__proto__"),
);

const shortNumber = fc
  .oneof(
    fc.integer({ min: -200, max: 200 }),
    fc.maxSafeInteger(),
    fc.integer().map((count) => count / 100),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }),
  )
  .map(String);

const longNumber = fc.oneof(
  fc.constantFrom(...LONG_NUMBERS),
  fc.bigInt().map(String),
  fc.tuple(fc.bigInt(), fc.nat(90)).map(([digits, places]) => `${digits}e-${places}`),
);

/** Generates Terraform types, in their JSON form. */
export function ctyType(constraints: CtyConstraints = {}): fc.Arbitrary<CtyTypeDocument> {
  const { dynamic = true, maxDepth = 3 } = constraints;
  const leaf = fc.constantFrom<CtyTypeDocument>(
    "string",
    "number",
    "bool",
    ...(dynamic ? (["dynamic"] as const) : []),
  );
  if (maxDepth === 0) return leaf;
  const inner = ctyType({ dynamic, maxDepth: maxDepth - 1 });
  return fc.oneof(
    leaf,
    fc.tuple(fc.constantFrom("list", "set", "map"), inner),
    fc.tuple(fc.constant("tuple" as const), fc.array(inner, { maxLength: 3 })),
    fc.tuple(fc.constant("object" as const), entries(attributeName, inner)),
  );
}

/** Values that fit a type. A set may repeat a member, as a careless sender's would. */
export function ctyValue(
  type: CtyTypeDocument,
  constraints: CtyConstraints = {},
): fc.Arbitrary<CtyValueDocument> {
  const present = presentValue(type, constraints);
  return constraints.nulls === false ? present : fc.option(present, { freq: 8 });
}

/** Generates a Terraform type together with a value of that type. */
export function ctyTypedValue(
  constraints: CtyConstraints = {},
): fc.Arbitrary<{ readonly type: CtyTypeDocument; readonly value: CtyValueDocument }> {
  return ctyType(constraints).chain((type) =>
    ctyValue(type, constraints).map((value) => ({ type, value })),
  );
}

function presentValue(
  type: CtyTypeDocument,
  constraints: CtyConstraints,
): fc.Arbitrary<CtyValueDocument> {
  if (type === "string") return text;
  if (type === "bool") return fc.boolean();
  if (type === "number")
    return constraints.longNumbers === false ? shortNumber : fc.oneof(shortNumber, longNumber);
  if (type === "dynamic") return ctyTypedValue({ ...constraints, dynamic: false, maxDepth: 2 });
  const child = (inner: CtyTypeDocument): fc.Arbitrary<CtyValueDocument> =>
    ctyValue(inner, constraints);
  switch (type[0]) {
    case "map":
      return entries(text, child(type[1]));
    case "tuple":
      return fc.tuple(...type[1].map(child));
    case "object": {
      const members = Object.entries(type[1]).map(([name, inner]) =>
        fc.tuple(fc.constant(name), child(inner)),
      );
      return fc.tuple(...members).map(Object.fromEntries);
    }
    default:
      return fc.array(child(type[1]), { maxLength: 4 });
  }
}

function entries<T>(
  key: fc.Arbitrary<string>,
  value: fc.Arbitrary<T>,
): fc.Arbitrary<Record<string, T>> {
  return fc.array(fc.tuple(key, value), { maxLength: 4 }).map(Object.fromEntries);
}
