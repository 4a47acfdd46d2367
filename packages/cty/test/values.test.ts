import { formatPath } from "@corbel/diagnostics";
import { ctyType, ctyValue } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  type Block,
  type CtyValue,
  convertConfig,
  convertValue,
  cty,
  decodeJson,
  fromPlain,
  mapMembers,
  matchElements,
  type Nesting,
  parseNumber,
  toPlain,
  typeFromJson,
  valueKey,
  valuesEqual,
} from "../src/index.ts";
import { refusal, typedValue } from "./support.ts";

describe("values", () => {
  test.each([
    ["-0.0", "0"],
    ["007.500", "7.5"],
    [".5e-2", "0.005"],
    ["1e21", "1000000000000000000000"],
    ["+Inf", "Infinity"],
    ["", undefined],
    ["1e", undefined],
    ["0x10", undefined],
    [" 1", undefined],
  ])("the number %j is %j", (text, decimal) => {
    expect(parseNumber(text)?.decimal).toBe(decimal);
  });

  test("text and keys are in NFC", () => {
    expect(toPlain(fromPlain({ "e\u0301": "e\u0301" }))).toEqual({ é: "é" });
  });

  test("a set drops repeats, but never a member that holds an unknown", () => {
    const vague = cty.list([cty.unknown]);
    const set = cty.set([fromPlain([1]), fromPlain([1.0]), vague, vague]);
    expect(set.elements).toHaveLength(3);
    expect(valuesEqual(set, set)).toBe(false);
  });

  test("only the order of a set does not matter", () => {
    const reversed = (value: CtyValue): CtyValue => {
      const inner = mapMembers(value, reversed);
      return inner.kind === "set" ? cty.set(inner.elements.toReversed()) : inner;
    };
    fc.assert(fc.property(typedValue, ({ value }) => valuesEqual(value, reversed(value))));
    expect(valuesEqual(fromPlain([1, 2]), fromPlain([2, 1]))).toBe(false);
  });

  test("values have one key exactly when they are equal", () => {
    const pairs = ctyType({ maxDepth: 2 }).chain((type) =>
      fc
        .tuple(ctyValue(type), ctyValue(type))
        .map((two) => two.map((json) => decodeJson(JSON.stringify(json), typeFromJson(type)))),
    );
    fc.assert(
      fc.property(pairs, ([a, b]) => valuesEqual(a!, b!) === (valueKey(a!) === valueKey(b!))),
    );
    expect(valueKey(fromPlain(['a,1"b']))).not.toBe(valueKey(fromPlain(["a", "b"])));
  });

  test("plain data loses no digit and no key", () => {
    const data = JSON.parse('{"__proto__": [0.1, true], "": null}');
    expect(Object.entries(toPlain(fromPlain(data))!)).toEqual(Object.entries(data));
    expect(toPlain(cty.number("9007199254740993"))).toBe(9007199254740993n);
    expect(toPlain(cty.number("0.10000000000000000001"))).toBe("0.10000000000000000001");
    expect(refusal(() => fromPlain({ at: [new Date()] } as any))).toEqual([
      "cty/wrong-type",
      "at",
      0,
    ]);
    const cycle: any = {};
    cycle.self = cycle;
    expect(refusal(() => fromPlain(cycle))[0]).toBe("cty/too-deep");
  });
});

describe("matchElements", () => {
  const rule = (port: number, note: CtyValue) =>
    cty.object([
      ["port", cty.number(port)],
      ["note", note],
    ]);

  test("gives each pattern the first unused candidate that fits", () => {
    const [a, b] = [cty.string("a"), cty.string("b")];
    const patterns = [rule(1, a), rule(1, cty.unknown), rule(1, cty.unknown), rule(2, a)];
    expect(matchElements(patterns, [rule(2, b), rule(1, a), rule(1, b)])).toEqual([
      1,
      2,
      undefined,
      undefined,
    ]);
  });

  test("an unknown in an inner set matches nothing", () => {
    expect(
      matchElements([rule(1, cty.set([cty.unknown]))], [rule(1, cty.set([cty.null]))]),
    ).toEqual([undefined]);
  });

  test("reads each candidate a fixed number of times", () => {
    let reads = 0;
    const ports = [...Array(500).keys()];
    const candidates = ports.map(
      (port) =>
        new Proxy(rule(port, cty.null), {
          get(target, key) {
            reads++;
            return Reflect.get(target, key);
          },
        }),
    );
    const found = matchElements(
      ports.toReversed().map((port) => rule(port, cty.unknown)),
      candidates,
    );
    expect(found).toEqual(ports.toReversed());
    expect(reads).toBeLessThan(10 * ports.length);
  });
});

describe("conversion", () => {
  const text = { type: typeFromJson("string"), optional: true };
  const leaf: Block = { attributes: new Map([["note", text]]), blocks: new Map() };
  const nestings: Nesting[] = ["single", "group", "list", "set", "map"];
  const block: Block = {
    attributes: new Map<string, any>([
      ["size", { type: typeFromJson("number"), required: true }],
      ["id", { type: text.type, computed: true }],
      ["zones", { type: typeFromJson(["set", "string"]), optional: true }],
    ]),
    blocks: new Map(nestings.map((nesting) => [nesting, { nesting, block: leaf, maxItems: 1 }])),
  };

  test("a value that fits its type is left as it is", () => {
    fc.assert(
      fc.property(typedValue, ({ type, value }) => {
        expect(convertValue(value, type)).toEqual({ value, diagnostics: [] });
      }),
    );
  });

  test("what is absent takes its nesting mode's value, and primitives convert", () => {
    const { value, diagnostics } = convertConfig(
      fromPlain({ size: "1e3", zones: [true, "true", 1e21] }),
      block,
    );
    expect(diagnostics).toEqual([]);
    expect(toPlain(value)).toEqual({
      size: 1000,
      id: null,
      zones: ["true", "1000000000000000000000"],
      single: null,
      group: { note: null },
      list: [],
      set: [],
      map: {},
    });
  });

  test("an unknown item of a block becomes an item of unknowns", () => {
    const config = cty.object([
      ["size", cty.unknown],
      ["list", cty.list([cty.unknown])],
      ["set", cty.unknown],
    ]);
    const { list, set } = toPlain(convertConfig(config, block).value) as any;
    expect([list, set]).toStrictEqual([[{ note: undefined }], undefined]);
  });

  test("every mistake is reported at once", () => {
    const config = fromPlain({ id: "x", zone: [], list: [{}, { note: [] }], set: [null] });
    const found = convertConfig(config, block).diagnostics;
    expect(found.map(({ code, path }) => `${code} ${formatPath(path)}`)).toEqual([
      "cty/missing-attribute size",
      "cty/read-only-attribute id",
      "cty/wrong-type list[1].note",
      "cty/item-count list",
      "cty/wrong-type set[0]",
      "cty/unknown-attribute zone",
    ]);
    expect(found.at(-1)!.hint).toBe('Did you mean "zones"?');
  });
});
