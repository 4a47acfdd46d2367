import { isDiagnosticError } from "@corbel/diagnostics";
import { ctyType, propertyRuns } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  blockType,
  type CtyValue,
  convertConfig,
  cty,
  decodeJson,
  decodeMsgpack,
  encodeJson,
  encodeMsgpack,
  fromPlain,
  mapMembers,
  toPlain,
  typeFromJson,
  typeToJson,
  valueKey,
} from "../src/index.ts";
import { sortedMembers } from "../src/set-order.ts";
import { refusal, typedValue } from "./support.ts";

function withSortedSets(value: CtyValue): CtyValue {
  if (value.kind === "dynamic") return cty.dynamic(value.type, withSortedSets(value.value));
  const inner = mapMembers(value, withSortedSets);
  return inner.kind === "set" ? cty.set(sortedMembers(inner)) : inner;
}

const hex = (text: string) => Buffer.from(text).toString("hex");
const read = (bytes: string, type: unknown) =>
  decodeMsgpack(Buffer.from(bytes, "hex"), typeFromJson(type));
const write = (value: CtyValue, type: unknown) =>
  Buffer.from(encodeMsgpack(value, typeFromJson(type))).toString("hex");

describe("laws", () => {
  test("a type survives its JSON form", () => {
    fc.assert(
      fc.property(ctyType(), (json) => {
        expect(typeToJson(typeFromJson(json))).toEqual(json);
      }),
    );
  });

  test("decoding after encoding is the identity in both forms, but for the order of sets", () => {
    fc.assert(
      fc.property(typedValue, ({ type, value }) => {
        expect(decodeMsgpack(encodeMsgpack(value, type), type)).toEqual(withSortedSets(value));
        expect(decodeJson(encodeJson(value, type), type)).toEqual(value);
      }),
      { numRuns: propertyRuns(150) },
    );
  });

  test("msgpack keeps an unknown at any depth", () => {
    fc.assert(
      fc.property(typedValue, fc.infiniteStream(fc.nat(3)), ({ type, value }, dice) => {
        const blur = (node: CtyValue): CtyValue =>
          dice.next().value ? mapMembers(node, blur) : cty.unknown;
        const blurred = blur(value);
        expect(decodeMsgpack(encodeMsgpack(blurred, type), type)).toEqual(withSortedSets(blurred));
      }),
    );
  });
});

describe("numbers", () => {
  test.each([
    ["0", "00"],
    ["-32", "e0"],
    ["128", "d30000000000000080"],
    ["9223372036854775807", "d37fffffffffffffff"],
    ["-9223372036854775808", "d38000000000000000"],
    ["9223372036854775808", `b3${hex("9223372036854775808")}`],
    ["0.5", "cb3fe0000000000000"],
    ["0.1", `a3${hex("0.1")}`],
    ["0.50000000000000000001", `b6${hex("0.50000000000000000001")}`],
    ["-Infinity", "cbfff0000000000000"],
  ])("%s is written exactly", (decimal, bytes) => {
    expect(write(cty.number(decimal), "number")).toBe(bytes);
    expect(read(bytes, "number")).toEqual({ kind: "number", decimal });
  });

  test.each([
    ["ccff", "255"],
    ["cdffff", "65535"],
    ["ceffffffff", "4294967295"],
    ["cfffffffffffffffff", "18446744073709551615"],
    ["d080", "-128"],
    ["d18000", "-32768"],
    ["d280000000", "-2147483648"],
    ["ca3fc00000", "1.5"],
    ["cb3fb999999999999a", "0.1"],
    ["cb43e0000000000000", "9223372036854775808"],
    [`a7${hex("+1.50e2")}`, "150"],
  ])("%s is read as %s", (bytes, decimal) => {
    expect(read(bytes, "number")).toEqual({ kind: "number", decimal });
  });

  test("JSON keeps every digit, and infinity", () => {
    const type = typeFromJson(["tuple", ["number", "number", "number", "string"]]);
    const json = '[18446744073709551617,0.30000000000000000004,"-Inf","\\"12\\\\"]';
    expect(encodeJson(decodeJson(json, type), type)).toBe(json);
  });
});

describe("msgpack", () => {
  test("every extension is an unknown", () => {
    expect(write(cty.unknown, "string")).toBe("d40000");
    expect(read("92c7030c8101c2d40000", ["set", "string"])).toEqual(
      cty.set([cty.unknown, cty.unknown]),
    );
  });

  test("a dynamic value carries its type, and a bare null none", () => {
    const value = cty.dynamic({ kind: "bool" }, cty.bool(true));
    expect(read(`92c406${hex('"bool"')}c3`, "dynamic")).toEqual(value);
    expect(write(cty.null, "dynamic")).toBe("c0");
  });

  test("long strings, arrays and maps survive, with a leading BOM", () => {
    const keys = Array.from({ length: 70_000 }, (_, index) => `${index}`);
    const value = cty.tuple([
      cty.string(`\ufeff${"é".repeat(70_000)}`),
      cty.list(keys.map(cty.string)),
      cty.map(keys.map((key) => [key, cty.null])),
    ]);
    const type = typeFromJson(["tuple", ["string", ["list", "string"], ["map", "bool"]]]);
    expect(valueKey(decodeMsgpack(encodeMsgpack(value, type), type))).toBe(valueKey(value));
  });

  test("a list block that holds a dynamic attribute is itself encoded as dynamic", () => {
    const inner = {
      attributes: new Map([["any", { type: typeFromJson("dynamic"), optional: true }]]),
      blocks: new Map(),
    };
    const block = {
      attributes: new Map(),
      blocks: new Map([["items", { nesting: "list" as const, block: inner }]]),
    };
    const { value } = convertConfig(fromPlain({ items: [{ any: 1 }, { any: "a" }] }), block);
    const type = blockType(block);
    expect(typeToJson(type)).toEqual(["object", { items: "dynamic" }]);
    expect(decodeMsgpack(encodeMsgpack(value, type), type)).toEqual(value);
    const concrete =
      '{"items":{"type":["tuple",[["object",{"any":"number"}],["object",{"any":"string"}]]],"value":[{"any":1},{"any":"a"}]}}';
    expect(decodeJson(concrete, type)).toEqual(value);
  });
});

describe("bad input", () => {
  const pair = ["object", { a: "string", b: ["list", "bool"] }];

  test("is refused with its place", () => {
    expect(refusal(() => read("82a161c0a1629101", pair))).toEqual(["cty/wrong-type", "b", 0]);
    expect(refusal(() => read("81a161c0", pair))).toEqual(["cty/missing-attribute", "b"]);
    expect(refusal(() => read("81a163c0", pair))).toEqual(["cty/unknown-attribute", "c"]);
    expect(refusal(() => read("c0c0", pair))).toEqual(["cty/malformed"]);
    expect(refusal(() => read("cb7ff8000000000000", "number"))).toEqual(["cty/wrong-type"]);
    expect(refusal(() => write(fromPlain({ a: true, b: null }), pair))).toEqual([
      "cty/wrong-type",
      "a",
    ]);
    expect(refusal(() => write(fromPlain({ a: null }), pair))).toEqual([
      "cty/missing-attribute",
      "b",
    ]);
    expect(refusal(() => write(cty.string("\ud800"), "string"))).toEqual(["cty/wrong-type"]);
    expect(
      refusal(() => encodeJson(cty.list([cty.unknown]), typeFromJson(["list", "bool"]))),
    ).toEqual(["cty/wrong-type", 0]);
    expect(refusal(() => decodeJson("{1:2}", typeFromJson(["map", "number"])))).toEqual([
      "cty/malformed",
    ]);
  });

  test("JSON may leave attributes out, and an error never quotes it", () => {
    expect(toPlain(decodeJson("{}", typeFromJson(pair)))).toEqual({ a: null, b: null });
    expect(() => decodeJson('{"a": hunter2}', typeFromJson(pair))).toThrow(
      /^The JSON is not valid\.$/,
    );
  });

  test("cannot ask for unbounded memory or stack", () => {
    expect(refusal(() => read("ddffffffff", ["list", "bool"]))).toEqual(["cty/malformed", 0]);
    expect(refusal(() => read("dbffffffff", "string"))).toEqual(["cty/malformed"]);
    expect(refusal(() => read(`ab${hex("1e999999999")}`, "number"))).toEqual(["cty/wrong-type"]);
    expect(refusal(() => read(`92a9${hex('"dynamic"')}`.repeat(50_000), "dynamic"))).toEqual([
      "cty/too-deep",
    ]);
    const lines = decodeJson(`"${"\\n".repeat(1e7)}"`, { kind: "string" });
    expect(toPlain(lines)).toHaveLength(1e7);
    const deep = `${'["list",'.repeat(50_000)}"bool"${"]".repeat(50_000)}`;
    expect(refusal(() => decodeJson(`{"value":null,"type":${deep}}`, { kind: "dynamic" }))).toEqual(
      ["cty/too-deep"],
    );
  });

  test("cannot multiply the work by nesting sets", () => {
    const numbers = Array.from({ length: 10_000 }, (_, index) => `a9${hex(`${1e4 + index}e999`)}`);
    const type = JSON.parse(`${'["set",'.repeat(190)}"number"${"]".repeat(190)}`);
    const nested = (members: string[]) =>
      read(`${"92c0".repeat(189)}dc2710${members.join("")}`, type);
    const key = valueKey(nested(numbers));
    expect(key.length).toBeLessThan(5000);
    expect(valueKey(nested(numbers.toReversed()))).toBe(key);
    expect(valueKey(nested(numbers.with(0, "00")))).not.toBe(key);
  });

  test("fuzzing gives a value that can be written again, or a diagnostic", () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), {
      maxLength: 3,
    });
    const outcomes = new Set<string>();
    fc.assert(
      fc.property(typedValue, edits, fc.boolean(), ({ type, value }, changes, asJson) => {
        const bytes = [
          ...(asJson ? Buffer.from(encodeJson(value, type)) : encodeMsgpack(value, type)),
        ];
        for (const [at, removed, added] of changes)
          bytes.splice(at % (bytes.length + 1), removed, ...added);
        let decoded: CtyValue;
        try {
          const input = Buffer.from(bytes);
          decoded = asJson ? decodeJson(input.toString(), type) : decodeMsgpack(input, type);
        } catch (error) {
          if (!isDiagnosticError(error)) throw error;
          outcomes.add(error.diagnostics[0]!.code);
          return;
        }
        outcomes.add("value");
        expect(valueKey(decodeMsgpack(encodeMsgpack(decoded, type), type))).toBe(valueKey(decoded));
      }),
      { numRuns: propertyRuns(600) },
    );
    expect([...outcomes]).toEqual(
      expect.arrayContaining(["value", "cty/malformed", "cty/wrong-type"]),
    );
  });
});
