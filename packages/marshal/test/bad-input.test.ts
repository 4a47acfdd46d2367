import {
  propertyRuns,
  WIRE_UNKNOWN,
  wireOutput,
  wireProperties,
  wireSecret,
} from "@corbel/testkit";
import { equals, MAX_DEPTH, mark, secret, type Value } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  decodeProperties,
  encodeProperties,
  propertiesFromJson,
  propertiesToJson,
} from "../src/index.ts";
import { SIGNATURE_KEY } from "../src/wire.ts";
import { described, refusal, Struct } from "./support.ts";

const nest = (depth: number, wrap = (inner: Value): Value => [inner]): Value =>
  Array.from({ length: depth }).reduce(wrap, 1);

describe.each(Object.entries<(properties: any) => unknown>({ encodeProperties, propertiesToJson }))(
  "%s",
  (_, encode) => {
    const cycle: any = { list: [] };
    cycle.list.push(cycle);

    const cases: [string, unknown, string, (string | number)[]][] = [
      ["a Date", new Date(0), "unsupported-value", []],
      ["a Map", new Map(), "unsupported-value", []],
      ["a Set", new Set(), "unsupported-value", []],
      ["a Buffer", Buffer.of(1), "unsupported-value", []],
      ["a promise", Promise.resolve(), "unsupported-value", []],
      ["a function", () => {}, "unsupported-value", []],
      ["a spread secret", { ...secret("hunter2"), more: 1 }, "unsupported-value", ["toJSON"]],
      ["undefined in a list", [undefined], "unsupported-value", [0]],
      ["a hole in a list", Array(1), "unsupported-value", [0]],
      [
        "a marked undefined",
        mark(undefined as any, { dependencies: ["u"] }),
        "unsupported-value",
        [],
      ],
      ["an unsafe bigint", 2n ** 53n, "unsafe-integer", []],
      ["a lone surrogate", "hunter2\ud800", "lone-surrogate", []],
      ["a lone surrogate in long text", `${"x".repeat(200)}\udc00`, "lone-surrogate", []],
      ["a lone surrogate in a key", { "\ud800": 1 }, "lone-surrogate", ["\ud800"]],
      ["a sentinel", WIRE_UNKNOWN, "reserved-text", []],
      ["a raw envelope", wireSecret("hunter2"), "reserved-text", [SIGNATURE_KEY]],
      ["a cycle", cycle, "cycle", ["list", 0]],
    ];

    test.each(cases)("refuses %s, with its path", (_, value, code, inner) => {
      const properties = { a: [0, mark({ b: value as Value }, { dependencies: ["u"] })] };
      const { message, ...error } = refusal(() => encode(properties));
      expect(error).toEqual({ code, path: ["a", 1, "b", ...inner] });
      expect(message).not.toContain("hunter2");
    });

    test.each(cases)("does not say where %s is inside a secret", (_, value, code) => {
      const properties = { a: [secret({ hunter2: value as Value })] };
      expect(refusal(() => encode(properties))).toMatchObject({ code, path: ["a", 0] });
    });

    test("takes a safe bigint, an undefined member, and one object in two places", () => {
      const shared = { c: 1 };
      expect(encode({ a: 5n, b: undefined, both: [shared, shared] })).toEqual(
        encode({ a: 5, both: [{ c: 1 }, { c: 1 }] }),
      );
    });

    test("refuses nesting past the limit", () => {
      expect(refusal(() => encode({ a: nest(MAX_DEPTH) }))).toMatchObject({
        code: "too-deep",
        path: ["a"],
      });
      expect(refusal(() => encode({ a: nest(20_000) })).code).toBe("too-deep");
    });

    test("takes only a plain object", () => {
      expect(() => encode(secret({}))).toThrow(TypeError);
    });
  },
);

describe("decoding", () => {
  test("takes the deepest value that can be encoded", () => {
    for (const a of [nest(MAX_DEPTH - 1), nest(MAX_DEPTH / 2 - 1, (inner) => secret({ inner }))]) {
      expect(equals(decodeProperties(encodeProperties({ a })), { a })).toBe(true);
      expect(equals(propertiesFromJson(propertiesToJson({ a })), { a })).toBe(true);
    }
  });

  test("refuses nesting past the limit", () => {
    const document = { a: nest(MAX_DEPTH) };
    const expected = { code: "too-deep", path: ["a"] };
    expect(refusal(() => propertiesFromJson(document))).toMatchObject(expected);
    expect(
      refusal(() => decodeProperties(Struct.fromJavaScript(document).serializeBinary())),
    ).toMatchObject(expected);
  });

  test("names the value in which a message was cut", () => {
    const bytes = encodeProperties({ first: 1, rules: [{ port: 1 }, { name: "a long name" }] });
    expect(refusal(() => decodeProperties(bytes.subarray(0, -3)))).toMatchObject({
      code: "truncated",
      path: ["rules", 1, "name"],
    });
  });

  test("refuses a property cut anywhere, and shows nothing of a secret", () => {
    const value = { hunter2: ["hunter2"] };
    // Google's encoder sorts keys; the signature may as well come last.
    const signatureLast = Buffer.from(
      encodeProperties({ a: { value, ["x".repeat(32)]: "y".repeat(32) } }),
    );
    signatureLast.write(SIGNATURE_KEY, signatureLast.indexOf("xxxx"));
    signatureLast.write(wireSecret(1)[SIGNATURE_KEY] as string, signatureLast.indexOf("yyyy"));
    for (const bytes of [encodeProperties({ a: secret(value) }), signatureLast]) {
      expect(decodeProperties(bytes)).toEqual({ a: secret(value) });
      for (let length = 1; length < bytes.length; length++) {
        const { code, message } = refusal(() => decodeProperties(bytes.subarray(0, length)));
        expect([code, message.includes("hunter2")]).toEqual(["truncated", false]);
      }
    }
  });

  test("JSON errors stop at a secret, but look inside other output values", () => {
    const value = { hunter2: new Date(0) } as any;
    const pathOf = (a: object) => refusal(() => propertiesFromJson({ a })).path;
    expect(pathOf(wireSecret(value))).toEqual(["a"]);
    expect(pathOf(wireOutput({ value, secret: true }))).toEqual(["a"]);
    expect(pathOf(wireOutput({ value }))).toEqual(["a", "hunter2"]);
  });

  test.each([
    ["0a08 0a0161 12031a01ff", "a: The message is malformed: a string is not valid UTF-8"],
    ["0a0a 0a0161 12051a03edb080", "not valid UTF-8"],
    ["0a05 0a0161 1200", "a value has no kind"],
    ["0a03 0a0161", "a key has no value"],
    ["0a09 0a0161 120420010800", "does not belong in a Struct"],
    ["1000", "does not belong in a Struct"],
    ["0affffffffff01", "a length is too large"],
    ["0a07 0a0161 12021a05 0a04 12020800", "longer than the one that holds it"],
  ])("refuses %s", (hex, message) => {
    expect(() => decodeProperties(Buffer.from(hex.replaceAll(" ", ""), "hex"))).toThrow(message);
  });

  test("refuses an envelope in place of the properties", () => {
    const bytes = Struct.fromJavaScript(wireSecret({})).serializeBinary();
    expect(refusal(() => decodeProperties(bytes)).code).toBe("reserved-text");
    expect(refusal(() => propertiesFromJson(wireSecret({}))).code).toBe("reserved-text");
  });
});

describe("fuzzing: any bytes give a diagnostic, or a value that can be sent on", () => {
  function check(bytes: Uint8Array): boolean {
    let properties;
    try {
      properties = decodeProperties(bytes);
    } catch (error) {
      return described(error).code !== "";
    }
    return equals(decodeProperties(encodeProperties(properties)), properties);
  }

  const byte = fc.oneof(
    fc.constantFrom(0, 1, 2, 3, 4, 0x08, 0x0a, 0x11, 0x12, 0x1a, 0x20, 0x2a, 0x32, 0x7f),
    fc.nat(255),
  );

  test("random bytes", () => {
    fc.assert(
      fc.property(fc.array(byte, { maxLength: 40 }), (bytes) => check(Uint8Array.from(bytes))),
      { numRuns: propertyRuns(1000) },
    );
  });

  test("damaged messages", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(1), fc.array(byte, { maxLength: 1 }));
    fc.assert(
      fc.property(
        wireProperties(),
        fc.array(edit, { minLength: 10, maxLength: 20 }),
        (document, edits) => {
          const bytes = [...encodeProperties(propertiesFromJson(document))];
          return edits.every(([at, removed, added]) =>
            check(Uint8Array.from(bytes.toSpliced(at % (bytes.length + 1), removed, ...added))),
          );
        },
      ),
      { numRuns: propertyRuns(60) },
    );
  });
});
