import fc from "fast-check";
import { expect, test } from "vitest";
import {
  containsSecret,
  dependenciesOf,
  getAt,
  isArray,
  isSecret,
  mark,
  type Properties,
  removeMarks,
  restoreMarks,
  secret,
  unknown,
  type Value,
  walk,
} from "../src/index.ts";
import { anyProperties, anyValue, unmarkedValue } from "./arbitraries.ts";

test("removing leaves no mark, and restoring is its inverse", () => {
  fc.assert(
    fc.property(anyValue, (given) => {
      const { value, marks } = removeMarks(given);
      expect([containsSecret(value), dependenciesOf(value, { references: false })]).toEqual([
        false,
        [],
      ]);
      expect(restoreMarks(value, marks)).toEqual(given);
    }),
  );
});

const reference = { dependencies: ["u"] };

test.each<[string, Properties, Properties, Properties]>([
  ["a changed value", { a: secret("x") }, { a: "X", b: 1 }, { a: secret("X"), b: 1 }],
  [
    "an object that became text",
    { a: { b: secret("x") } },
    { a: '{"b":"x"}' },
    { a: secret('{"b":"x"}') },
  ],
  [
    "an object that became unknown",
    { a: { b: secret("x") } },
    { a: unknown() },
    { a: secret(unknown()) },
  ],
  [
    "an object that became a list",
    { a: { b: secret(true) } },
    { a: [{ b: true }] },
    { a: secret([{ b: true }]) },
  ],
  [
    "a renamed key",
    { a: { Key: secret(true) } },
    { a: { key: true } },
    { a: secret({ key: true }) },
  ],
  [
    "a sorted list",
    { a: [secret(true), false] },
    { a: [false, true] },
    { a: secret([false, true]) },
  ],
  ["a list that only grew", { a: [secret("x")] }, { a: ["x", "y"] }, { a: [secret("x"), "y"] }],
  [
    "a property that moved",
    { a: secret("x") },
    { b: { c: "x", d: "y" } },
    { b: { c: secret("x"), d: "y" } },
  ],
  ["a property that is gone", { a: secret("x") }, { b: "y" }, { b: "y" }],
  ["dependencies", { a: [mark(1, reference)] }, { a: 2 }, { a: mark(2, reference) }],
])("marks follow %s", (_, before, changed, expected) => {
  expect(restoreMarks(changed, removeMarks(before).marks)).toEqual(expected);
});

test("marks can be written by hand, and join those that are there", () => {
  const restored = restoreMarks({ a: mark([1, 2], reference) }, [{ path: ["a", 1], secret: true }]);
  expect(restored).toEqual({ a: mark([1, secret(2)], reference) });
});

test("whatever a property with a secret becomes, something in it is secret", () => {
  fc.assert(
    fc.property(anyValue.filter(containsSecret), unmarkedValue, (before, after) =>
      containsSecret(restoreMarks({ a: after }, removeMarks({ a: before }).marks)),
    ),
  );
});

test("a secret string stays secret when lists are reversed and the whole is moved", () => {
  const reversed = (value: Value) =>
    walk(value, (node, _path, descend) => descend(isArray(node) ? node.toReversed() : node));
  const planted = (value: Value) =>
    walk(value, (node, _path, descend) => (isSecret(node) ? secret("hunter2") : descend(node)));
  fc.assert(
    fc.property(anyProperties, fc.boolean(), (properties, moved) => {
      const { value, marks } = removeMarks(planted(properties));
      const restored = restoreMarks(
        moved ? { elsewhere: reversed(value) } : reversed(value),
        marks,
      );
      walk(restored, (node, path, descend) => {
        if (node === "hunter2") expect(isSecret(getAt(restored, path))).toBe(true);
        return descend(node);
      });
    }),
  );
});
