import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { schemaDocument, schemaWithInputs, valueOfSchemaType } from "../src/index.ts";

const texts = (constraints = {}) =>
  fc.sample(schemaDocument(constraints), 200).map((document) => JSON.stringify(document));

const undeclared = (text: string) =>
  [...text.matchAll(/"#\/(types|resources)\/([^"]+)"/g)].filter(
    ([, table, token]) => !Object.hasOwn(JSON.parse(text)[table!], token!),
  );

describe("schemaDocument", () => {
  const samples = texts();

  it.each([
    '"resourceName":',
    '"opts":',
    '"lambda":',
    '"with-dash":',
    '"a.b":',
    '"__proto__":',
    ':WidgetArgs"',
    '"__self__":',
    '"discriminator":',
    '"multiArgumentInputs":',
    '"environment":',
    '"secret":true',
    '"items":{"type":"array","items":{"type":"array"',
    '\\"\\"\\"',
    "*/",
  ])("soon writes %s", (piece) => {
    expect(samples.some((text) => text.includes(piece))).toBe(true);
  });

  it("leaves references dangling only when asked", () => {
    expect(samples.flatMap(undeclared)).toEqual([]);
    expect(texts({ dangling: true }).flatMap(undeclared)).not.toEqual([]);
  });

  it("shrinks a failure to the one member that causes it", () => {
    const { counterexample } = fc.check(
      fc.property(schemaDocument(), ({ types }) => !JSON.stringify(types).includes('"secret"')),
    );
    const document = counterexample![0];
    expect(JSON.stringify(document).length).toBeLessThan(250);
    expect(Object.keys(document.types!)).toHaveLength(1);
  });
});

describe("values that fit", () => {
  it("gives every required input and no undeclared one", () => {
    fc.assert(
      fc.property(schemaWithInputs({ secrets: true }), ({ document, token, inputs }) => {
        const { inputProperties = {}, requiredInputs = [] } = document.resources![token]!;
        expect(Object.keys(inputs)).toEqual(expect.arrayContaining(requiredInputs));
        expect(Object.keys(inputProperties)).toEqual(expect.arrayContaining(Object.keys(inputs)));
      }),
    );
  });

  it("marks inputs, and never a plain node", () => {
    const type = { type: "array", plain: true, items: { type: "integer" } } as const;
    const lists = fc.sample(valueOfSchemaType({}, type, { secrets: true, unknowns: true }));
    expect(lists.every(Array.isArray)).toBe(true);
    const kinds = new Set(lists.flat().map((item) => typeof item));
    expect(kinds).toEqual(new Set(["number", "object", "string"]));
  });

  it("ends a cycle through a required union", () => {
    const $ref = "#/types/a:index:Node";
    const next = { oneOf: [{ $ref }, { $ref }, { $ref }, { type: "boolean" as const }] };
    const types = { "a:index:Node": { properties: { next }, required: ["next"] } };
    for (const value of fc.sample(valueOfSchemaType({ types }, { $ref }, { maxDepth: 2 }))) {
      expect(JSON.stringify(value)).toMatch(/^(\{"next":){1,2}(true|false)\}+$/);
    }
  });
});
