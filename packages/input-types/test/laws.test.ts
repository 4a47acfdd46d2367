import { propertyDependencies } from "@corbel/marshal";
import {
  assertDependsOnOnlyOrders,
  assertKeepsDependencies,
  assertKeepsSecrets,
  assertOnlyAffectedLeavesAreOutputs,
  assertRoundTrips,
  assertUnregisteredIsOneOutput,
  normalizeWire,
  schemaWithInputs,
  urn,
  WIRE_UNKNOWN,
  wireKey,
  wireOutput,
  wireProperties,
  wireSecret,
} from "@corbel/testkit";
import { containsUnknown, dependenciesOf, isMarked, isUnknown, unmark } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Descriptor, t, validate } from "../src/index.ts";
import { createSchemaReader } from "../src/schema.ts";
import { copy, fromWire, Output, toWire } from "./support.ts";

const all = (document: object, type: Descriptor) =>
  Object.fromEntries(Object.keys(document).map((key) => [key, type]));
const isOutput = (node) => node instanceof Output;
const copyAs = (type: Descriptor, document, options = {}) =>
  copy(all(document, type), fromWire(document), options);
const made = ({ args, dependencies }) => ({ properties: toWire(args), dependencies });
const objectOf = (member) =>
  fc.array(fc.tuple(wireKey(), member), { maxLength: 3 }).map(Object.fromEntries);

// A null property is an absent one.
const anything = wireProperties().map((document) =>
  Object.fromEntries(Object.entries(document).filter(([, value]) => value !== null)),
);
const depending = (value) =>
  fc.tuple(value, urn()).map(([value, from]: any) => wireOutput({ value, dependencies: [from] }));
const text = fc.string({ maxLength: 3 });
const leaf = fc.oneof(text, fc.constant(WIRE_UNKNOWN), text.map(wireSecret), depending(text));
const stringMaps = objectOf(objectOf(leaf));
const plainTexts = objectOf(fc.oneof(text, depending(text)));

describe.each([
  ["any", t.any().optional(), anything],
  ["a map", t.map(t.string()), stringMaps],
  ["a registered interface", t.ref("StringMapInput"), stringMaps],
])("copying into %s", (_name, type, properties) => {
  test("makes Outputs of the affected leaves only", () =>
    assertOnlyAffectedLeavesAreOutputs(
      { copy: (document) => copyAs(type, document).args, isOutput },
      { properties },
    ));

  test("and serializing again is the identity", () =>
    assertRoundTrips((document) => toWire(copyAs(type, document).args), { properties }));

  test("loses no secret", () =>
    assertKeepsSecrets((document) => toWire(copyAs(type, document).args), { properties }));
});

test("an interface that is not registered gives one Output", () =>
  assertUnregisteredIsOneOutput(
    { copy: (document) => copyAs(t.ref("ElsewhereInput").optional(), document).args, isOutput },
    { properties: anything },
  ));

describe.each([
  ["inputs", t.any().optional(), anything],
  ["plain fields", t.string().plain(), plainTexts],
])("with %s", (_name, type, properties) => {
  test("no dependency is lost", () =>
    assertKeepsDependencies((document) => made(copyAs(type, document)), { properties }));

  test("nor is one that only the map lists, even for a property that is absent", () =>
    fc.assert(
      fc.property(properties, (document) => {
        const keys = [...Object.keys(document), "absent"];
        const listed = Object.fromEntries(keys.map((key, index) => [key, [`urn-${index}`]]));
        const { args, dependencies } = copyAs(type, document, { dependencies: listed });
        const kept = [...dependencies, ...dependenciesOf(fromWire(toWire(args)))];
        expect(kept).toEqual(expect.arrayContaining(Object.values(listed).flat()));
      }),
    ));

  test("dependsOn on a property that was left out changes no argument, and is still awaited", () =>
    assertDependsOnOnlyOrders(
      ({ properties: document, dependsOn }) => {
        const listed = Object.fromEntries(propertyDependencies(fromWire(document)));
        return made(copyAs(type, document, { dependencies: { ...listed, absent: dependsOn } }));
      },
      { properties },
    ));
});

test("dependsOn changes no plain argument even when an old engine lists it for every property", () =>
  assertDependsOnOnlyOrders(
    ({ properties, dependsOn }) => {
      const dependencies = all({ ...properties, absent: null }, dependsOn as never);
      return made(copyAs(t.string().plain(), properties, { dependencies }));
    },
    { properties: plainTexts },
  ));

test("a listed dependency never hides known members behind an unknown one", () =>
  fc.assert(
    fc.property(objectOf(leaf), (tags) => {
      const { args } = copyAs(
        t.map(t.string()),
        { tags },
        { dependencies: { tags: ["urn-extra"] } },
      );
      expect(isOutput(args.tags)).toBe(!containsUnknown(fromWire(tags)));
    }),
  ));

test("inputs that fit a generated schema are valid, and are copied without loss", () =>
  fc.assert(
    fc.property(
      schemaWithInputs({ secrets: true, unknowns: true }),
      ({ document, token, inputs }) => {
        const { registry, fields } = createSchemaReader(document as never);
        const { inputProperties, requiredInputs } = document.resources![token]!;
        const declared = fields(inputProperties as never, requiredInputs);
        const { value, diagnostics } = validate(declared, fromWire(inputs), { registry, env: {} });
        expect(diagnostics).toEqual([]);
        expect(validate(declared, value, { registry, env: {} }).value).toEqual(value);

        const { args } = copy(declared, fromWire(inputs), { registry });
        expect(normalizeWire(toWire(args))).toEqual(normalizeWire(toWire(value)));
        for (const [key, given] of Object.entries(value)) {
          expect(isOutput(args[key])).toBe(isMarked(given) || isUnknown(unmark(given).value));
        }
      },
    ),
  ));
