import {
  assertEveryPropertyHasEntry,
  assertRemoteIsNotBackFilled,
  wireProperties,
} from "@corbel/testkit";
import { mark, resourceReference, secret, unknown } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  applyDependencies,
  propertiesFromJson,
  propertyDependencies,
  resolveDependencies,
} from "../src/index.ts";

const output = mark(unknown(), { dependencies: ["urn:out"] });
const reference = resourceReference({ urn: "urn:ref", id: "1" });

describe("sending", () => {
  test("every property has an entry", () =>
    assertEveryPropertyHasEntry((document) => propertyDependencies(propertiesFromJson(document))));

  test("a reference counts, except for a remote component", () => {
    const properties = { a: [output, reference], gone: undefined as any };
    expect([...propertyDependencies(properties)]).toEqual([["a", ["urn:out", "urn:ref"]]]);
    expect([...propertyDependencies(properties, { references: false })]).toEqual([
      ["a", ["urn:out"]],
    ]);
  });
});

describe("receiving", () => {
  const resolve = (entries: [string, string[]][], remote: boolean) =>
    Object.fromEntries(
      resolveDependencies({
        properties: { tier: "pro", tags: { output, reference } },
        propertyDependencies: new Map(entries),
        dependencies: ["urn:all"],
        remote,
      }),
    );

  test("only an old client's empty map is back-filled", () => {
    expect(resolve([], false)).toEqual({ tier: ["urn:all"], tags: ["urn:all", "urn:out"] });
    expect(resolve([["tier", []]], false)).toEqual({ tier: [], tags: ["urn:out"] });
  });

  test("an entry is kept, even for a property that was not sent", () => {
    expect(
      resolve(
        [
          ["tags", ["urn:x"]],
          ["gone", ["urn:y"]],
        ],
        true,
      ),
    ).toEqual({
      tier: [],
      tags: ["urn:out", "urn:x"],
      gone: ["urn:y"],
    });
  });

  test("a remote component is never back-filled", () =>
    assertRemoteIsNotBackFilled(({ properties, dependsOn }) =>
      resolveDependencies({
        properties: propertiesFromJson(properties),
        propertyDependencies: new Map(),
        dependencies: dependsOn,
        remote: true,
      }),
    ));

  test("the map adds nothing that the values carry", () => {
    fc.assert(
      fc.property(wireProperties(), (document) => {
        const properties = propertiesFromJson(document);
        expect(applyDependencies(properties, propertyDependencies(properties))).toEqual(properties);
      }),
    );
  });

  test("what they do not carry goes on the property", () => {
    const listed = new Map([
      ["a", ["urn:out", "urn:more"]],
      ["b", ["urn:more"]],
    ]);
    const more = { dependencies: ["urn:more"] };
    expect(applyDependencies({ a: [null, output], b: secret(1), c: 1 }, listed)).toEqual({
      a: mark([null, output], more),
      b: mark(secret(1), more),
      c: 1,
    });
  });
});

test.each([
  ["our sender and a remote component", true, true],
  ["our sender and a custom resource", true, false],
  ["a sender that leaves out empty entries and a remote component", false, true],
])("between %s, dependsOn reaches no property", (_, complete, remote) => {
  const generated = wireProperties().map(propertiesFromJson);
  fc.assert(
    fc.property(fc.oneof(generated, fc.constant({ tier: "pro" })), (properties) => {
      const entries = [...propertyDependencies(properties)].filter(
        ([, urns]) => complete || urns.length > 0,
      );
      const resolved = resolveDependencies({
        properties,
        propertyDependencies: new Map(entries),
        dependencies: ["urn:dependsOn", ...entries.flatMap(([, urns]) => urns)],
        remote,
      });
      expect(resolved).toEqual(propertyDependencies(properties));
      expect(applyDependencies(properties, resolved)).toEqual(properties);
    }),
  );
});
