import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type CtyValue,
  convertValue,
  cty,
  decodeMsgpack,
  encodeMsgpack,
  fromPlain,
  typeFromJson,
} from "../src/index.ts";

const boxed = (...values: any[]) => values.map((a) => ({ a }));
const [STRING_BOX, NUMBER_BOX] = ["string", "number"].map((a) => ["object", { a }]);

/** The members of a set, in the order in which they lie on the wire. */
function sent(element: any, members: readonly CtyValue[]): readonly CtyValue[] {
  const bytes = encodeMsgpack(cty.set(members), typeFromJson(["set", element]));
  return (decodeMsgpack(bytes, typeFromJson(["list", element])) as any).elements;
}

// Each order is that of go-cty 1.17's `SetVal(…).AsValueSlice()`.
test.each<[string, any, any[]]>([
  ["strings by their UTF-8", "string", ["", "B", "a", "ab", "é", "\uff5e", "😀", null]],
  ["numbers by value", "number", [-10, -9.5, -9, -0.5, 0, 0.25, 2, 10, 2n ** 64n, 2n ** 64n + 1n]],
  ["booleans", "bool", [false, true, null]],
  [
    "objects by text, so 10 is before 1",
    NUMBER_BOX,
    boxed(-1, 0.0001, 1.5, 10, 1, 1e10, 1e-5, null),
  ],
  [
    "rounded to ten digits",
    NUMBER_BOX,
    boxed(12345678906, 12345678905, 1234567891, 99999999995, 9999999999),
  ],
  [
    "quoted as Go does",
    STRING_BOX,
    boxed("a b", "a!", "a", "aB", 'a"', "a\n", "a\u00a0", "a\x01", "ab"),
  ],
  ["lists", ["list", "string"], [["a", "b"], ["a"], [], null]],
  ["maps", ["map", "bool"], [{ a: false }, { a: true, b: true }, { a: true }, { b: false }, {}]],
  ["sets, each sorted first", ["set", "number"], [[2, 10], [3], []]],
])("a set is sent with %s", (_name, element, plain) => {
  const sorted = plain.map((data) => convertValue(fromPlain(data), typeFromJson(element)).value);
  fc.assert(
    fc.property(fc.shuffledSubarray(sorted, { minLength: sorted.length }), (shuffled) => {
      expect(sent(element, shuffled)).toEqual(sorted);
    }),
  );
});

test("an unknown member goes after the known ones, and before null", () => {
  const members = [cty.string("z"), cty.unknown, cty.null];
  expect(sent("string", members.toReversed())).toEqual(members);
});
