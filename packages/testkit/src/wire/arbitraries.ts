import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import {
  ARCHIVE,
  ASSET,
  BYTES,
  REFERENCE,
  SENTINELS,
  SIGNATURE,
  WIRE_UNKNOWN,
  type WireProperties,
  type WireValue,
  wireOutput,
  wireSecret,
} from "./document.ts";

/** What a document may hold. Each kind is allowed unless it is `false`. */
export interface WireConstraints {
  readonly secrets?: boolean;
  readonly outputValues?: boolean;
  readonly unknowns?: boolean;
  /** The six sentinels other than the usual one. */
  readonly typedUnknowns?: boolean;
  readonly resourceReferences?: boolean;
  /** Archives too. */
  readonly assets?: boolean;
  readonly byteStrings?: boolean;
  /** NaN, the infinities and -0, which JSON text cannot hold. */
  readonly oddNumbers?: boolean;
  /** Object keys. The default has `__proto__`, the empty key, path syntax and other scripts. */
  readonly keys?: fc.Arbitrary<string>;
  /** How many containers and envelopes may nest; 4 unless given. */
  readonly maxDepth?: number;
}

const AWKWARD_TEXT = [
  "",
  "\ufeffx",
  "\0",
  "\ufffd",
  "é",
  "日本語",
  "😀",
  "a\r\nb",
  "null",
  "[secret]",
];

const AWKWARD_KEYS = [
  ...["", "__proto__", "constructor", "toString", "toJSON", "then", "length", "__internal"],
  ...[
    "value",
    "secret",
    "dependencies",
    "urn",
    "id",
    "0",
    "*",
    "a.b",
    'a"b',
    "a[0]",
    "a\\",
    "ключ",
  ],
];

/** Built once: fast-check's table of code points is slow to make. */
let anyText: fc.Arbitrary<string> | undefined;

function text(): fc.Arbitrary<string> {
  anyText ??= fc.oneof(
    { arbitrary: fc.string({ maxLength: 8 }), weight: 6 },
    { arbitrary: fc.constantFrom(...AWKWARD_TEXT), weight: 2 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 6 }), weight: 2 },
    // Long enough to need a second byte for its length.
    fc
      .tuple(fc.constantFrom("x", "é"), fc.nat(300))
      .map(([character, count]) => character.repeat(count)),
  );
  return anyText;
}

/** Object keys: ordinary ones, those that JavaScript treats specially, and any text. */
export function wireKey(): fc.Arbitrary<string> {
  return fc.oneof(
    { arbitrary: fc.constantFrom("a", "b", "c", "name", "tags"), weight: 3 },
    { arbitrary: fc.constantFrom(...AWKWARD_KEYS), weight: 2 },
    text(),
  );
}

/** URNs from a small pool, so that lists of them overlap. */
export function urn(): fc.Arbitrary<string> {
  return fc.nat(7).map((index) => `urn:pulumi:stack::project::test:index:Thing::thing${index}`);
}

/** Any valid value, in any of its spellings: envelopes may be nested, empty or repeat a URN. */
export function wireValue(constraints: WireConstraints = {}): fc.Arbitrary<WireValue> {
  const { keys = wireKey(), maxDepth = 4 } = constraints;
  const leaf = wireLeaf(constraints);
  let value = leaf;
  for (let depth = 0; depth < maxDepth; depth++) {
    // Shrinking moves towards the first choice, so a failing container becomes a leaf if it can.
    value = fc.oneof(
      { withCrossShrink: true },
      { arbitrary: leaf, weight: 3 },
      fc.array(value, { maxLength: 3 }),
      record(keys, value, 3),
      ...(constraints.secrets === false ? [] : [value.map(wireSecret)]),
      ...(constraints.outputValues === false ? [] : [outputValue(value, constraints)]),
    );
  }
  return value;
}

/** The properties of a resource, in their JSON wire form. */
export function wireProperties(constraints: WireConstraints = {}): fc.Arbitrary<WireProperties> {
  return record(constraints.keys ?? wireKey(), wireValue(constraints), 5);
}

function record(
  keys: fc.Arbitrary<string>,
  values: fc.Arbitrary<WireValue>,
  maxLength: number,
): fc.Arbitrary<WireProperties> {
  return fc.array(fc.tuple(keys, values), { maxLength }).map(Object.fromEntries);
}

function wireLeaf(constraints: WireConstraints): fc.Arbitrary<WireValue> {
  const { unknowns, typedUnknowns, resourceReferences, assets, byteStrings } = constraints;
  const numbers =
    constraints.oddNumbers === false
      ? fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0)
      : fc.oneof(fc.double(), fc.constantFrom(Number.NaN, -0, Infinity, -Infinity));
  const sentinels = typedUnknowns === false ? [WIRE_UNKNOWN] : SENTINELS;
  return fc.oneof(
    { withCrossShrink: true },
    fc.constant(null),
    fc.boolean(),
    fc.integer({ min: -9, max: 99 }),
    numbers,
    { arbitrary: text(), weight: 3 },
    ...(unknowns === false ? [] : [{ arbitrary: fc.constantFrom(...sentinels), weight: 2 }]),
    ...(resourceReferences === false ? [] : [reference(constraints)]),
    ...(assets === false ? [] : [fc.oneof(asset(), archive(2))]),
    ...(byteStrings === false ? [] : [byteString()]),
  );
}

function outputValue(
  value: fc.Arbitrary<WireValue>,
  { secrets, unknowns }: WireConstraints,
): fc.Arbitrary<WireValue> {
  const secret = secrets === false ? fc.constant(false) : fc.boolean();
  return fc
    .record(
      { value, secret, dependencies: fc.array(urn(), { maxLength: 3 }) },
      { requiredKeys: unknowns === false ? ["value"] : [] },
    )
    .map(wireOutput);
}

function reference({ unknowns }: WireConstraints): fc.Arbitrary<WireValue> {
  const id = fc.constantFrom("id-1", "a::b", ...(unknowns === false ? [] : ["", WIRE_UNKNOWN]));
  return fc
    .record({ urn: urn(), id, packageVersion: fc.constant("1.2.3") }, { requiredKeys: ["urn"] })
    .map((fields) => ({ [SIGNATURE]: REFERENCE, ...fields }));
}

function asset(): fc.Arbitrary<WireValue> {
  return file(ASSET, fc.record({ text: text() }));
}

function archive(depth: number): fc.Arbitrary<WireValue> {
  const members = depth > 1 ? fc.oneof(asset(), archive(depth - 1)) : asset();
  const names = fc.constantFrom("index.js", "a/b.txt", ".", "日本語");
  return file(ARCHIVE, fc.record({ assets: record(names, members, 2) }));
}

function file(signature: string, contents: fc.Arbitrary<WireProperties>): fc.Arbitrary<WireValue> {
  const elsewhere = fc.constantFrom<WireProperties>(
    {},
    { path: "dir/a file.zip" },
    { uri: "https://example.invalid/a.zip" },
  );
  const hash = fc.constantFrom<WireProperties>({}, { hash: "e3b0c442" });
  return fc
    .tuple(hash, fc.oneof(contents, elsewhere))
    .map(([hashed, source]) => ({ [SIGNATURE]: signature, ...hashed, ...source }));
}

function byteString(): fc.Arbitrary<WireValue> {
  return fc.uint8Array({ maxLength: 6 }).map((bytes) => ({
    [SIGNATURE]: BYTES,
    value: Buffer.from(isUtf8(bytes) ? [...bytes, 0xff] : bytes).toString("base64"),
  }));
}
