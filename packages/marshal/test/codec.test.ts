import {
  assertKeepsDependencies,
  assertKeepsSecrets,
  assertRoundTrips,
  normalizeWire,
  propertyRuns,
  WIRE_UNKNOWN,
  wireOutput,
  wireProperties,
  wireSecret,
} from "@corbel/testkit";
import {
  archive,
  asset,
  byteString,
  mark,
  type Properties,
  resourceReference,
  secret,
  unknown,
  type Value,
} from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  decodeProperties,
  encodeProperties,
  type Features,
  propertiesFromJson,
  propertiesToJson,
  propertyDependencies,
} from "../src/index.ts";
import { SIGNATURE_KEY, SIGNATURES } from "../src/wire.ts";
import { refusal, Struct, sdkKeys } from "./support.ts";

const viaBytes = (properties: Properties, features?: Features) =>
  decodeProperties(encodeProperties(properties, features));
const sent = (features: Features) => (document: any) =>
  propertiesToJson(viaBytes(propertiesFromJson(document), features));

describe("decoding undoes encoding", () => {
  test("as bytes", () => assertRoundTrips(sent({})));

  test("as JSON, in the normal spelling", () => {
    fc.assert(
      fc.property(wireProperties(), (document) => {
        expect(propertiesToJson(propertiesFromJson(document))).toEqual(normalizeWire(document));
      }),
    );
  });

  test("at each size where a length or a buffer grows", () => {
    for (const size of [63, 64, 65, 96, 97, 127, 128, 16_383, 16_384, 2 ** 21]) {
      const properties = { ["k".repeat(size % 200)]: ["x".repeat(size), `é${"y".repeat(size)}`] };
      expect(viaBytes(properties)).toEqual(properties);
    }
    const many = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`k${i}`, `v${i}`]));
    expect(Object.entries(viaBytes(many))).toEqual(Object.entries(many));
  });

  test("for keys that look alike", () => {
    const properties = { "a-b-c": 1, "a+b+c": 2, "Ã©": 3, é: 4, ["__proto__"]: { "": 5 } };
    expect(Object.entries(viaBytes(properties))).toEqual(Object.entries(properties));
  });

  test("from the middle of a buffer, and when a getter encodes too", () => {
    const properties = {
      a: 1.5,
      get b() {
        return encodeProperties({ c: "inner" }).length;
      },
      d: "last",
    };
    const padded = Uint8Array.from([9, ...encodeProperties(properties), 9]);
    expect(decodeProperties(padded.subarray(1, -1))).toEqual({ a: 1.5, b: 14, d: "last" });
  });
});

describe("Google's Struct", () => {
  const documents = wireProperties({ keys: sdkKeys });

  test("reads our bytes, with any features, as our JSON form", () => {
    const flag = fc.boolean();
    const features = fc.record({ secrets: flag, resourceReferences: flag, outputValues: flag });
    fc.assert(
      fc.property(documents, features, (document, features) => {
        const properties = propertiesFromJson(document);
        const read = Struct.deserializeBinary(
          encodeProperties(properties, features),
        ).toJavaScript();
        expect(read).toEqual(propertiesToJson(properties, features));
      }),
    );
  });

  test("writes bytes that we read", () =>
    assertRoundTrips(
      (document) =>
        propertiesToJson(decodeProperties(Struct.fromJavaScript(document).serializeBinary())),
      { properties: documents },
    ));
});

describe("downgrades", () => {
  const dependencies = ["urn:a"];
  const [custom, component] = [{ urn: "urn:a", id: "id" }, { urn: "urn:a" }].map(resourceReference);

  test.each<[Features, Value, unknown]>([
    [{}, mark(unknown(), { dependencies }), wireOutput({ dependencies })],
    [{}, mark(null, { dependencies }), wireOutput({ value: null, dependencies })],
    [{ outputValues: false }, mark(1, { dependencies }), 1],
    [
      { outputValues: false },
      mark(unknown(), { dependencies, secret: true }),
      wireSecret(WIRE_UNKNOWN),
    ],
    [{ secrets: false }, secret([secret(1)]), [1]],
    [
      { secrets: false },
      mark(1, { dependencies, secret: true }),
      wireOutput({ value: 1, secret: true, dependencies }),
    ],
    [{ secrets: false, outputValues: false }, mark(1, { dependencies, secret: true }), 1],
    [{ resourceReferences: false }, [custom!, component!], ["id", "urn:a"]],
    [
      { resourceReferences: false },
      secret(resourceReference({ urn: "u", id: "" })),
      wireSecret(WIRE_UNKNOWN),
    ],
    [{ byteStrings: false }, byteString(Buffer.from("\ufeffé")), "\ufeffé"],
  ])("with %j, %o", (features, value, expected) => {
    expect(propertiesToJson({ value }, features)).toEqual({ value: expected });
  });

  test("bytes that are not text are refused, not mangled", () => {
    const properties = { a: [byteString(Uint8Array.of(0xff))] };
    expect(refusal(() => encodeProperties(properties, { byteStrings: false }))).toMatchObject({
      code: "bytes-not-accepted",
      path: ["a", 0],
    });
  });

  test.each<Features>([
    {},
    { outputValues: false },
    { resourceReferences: false },
    { outputValues: false, resourceReferences: false },
  ])("with %j, no secret is lost", (features) =>
    assertKeepsSecrets(sent(features), { numRuns: propertyRuns(40) }),
  );

  test("without output values, the map has every dependency", () =>
    assertKeepsDependencies((document) => ({
      properties: sent({ outputValues: false })(document),
      dependencies: [...propertyDependencies(propertiesFromJson(document)).values()].flat(),
    })));
});

describe("other senders' spellings", () => {
  const envelope = (kind: keyof typeof SIGNATURES, fields: object) => ({
    [SIGNATURE_KEY]: SIGNATURES[kind],
    ...fields,
  });

  test.each<[object, Value]>([
    [envelope("asset", { text: "", path: "a", uri: "", hash: "" }), asset({ path: "a" })],
    [envelope("asset", { text: "a", __pulumiAsset: true }), asset({ text: "a" })],
    [envelope("asset", { text: wireSecret("a") }), secret(asset({ text: "a" }))],
    [envelope("asset", { text: WIRE_UNKNOWN }), unknown("asset")],
    [envelope("archive", { assets: null, path: "a" }), archive({ path: "a" })],
    [envelope("archive", { assets: { a: wireSecret(WIRE_UNKNOWN) } }), secret(unknown("archive"))],
    [
      envelope("resource", { urn: "u", id: wireSecret("i") }),
      secret(resourceReference({ urn: "u", id: "i" })),
    ],
  ])("%j", (value, expected) => {
    expect(propertiesFromJson({ value })).toEqual({ value: expected });
  });

  test.each([
    ["the value before the key", "0a07 12022001 0a0161", { a: true }],
    ["an empty key left out", "0a04 12020800", { "": null }],
    ["padded lengths", "0a8800 0a810061 12022000", { a: false }],
  ])("%s", (_, hex, expected) => {
    expect(decodeProperties(Buffer.from(hex.replaceAll(" ", ""), "hex"))).toEqual(expected);
  });

  test.each<[object, string]>([
    [envelope("secret", {}), "a secret has no value"],
    [envelope("output", { secret: "yes" }), "not a boolean"],
    [envelope("output", { dependencies: [1] }), "not a list of URNs"],
    [envelope("resource", {}), "has no urn"],
    [envelope("resource", { urn: "u", id: 1 }), "the id of a special value is not a string"],
    [envelope("asset", { text: "a", path: "b" }), "more than one source"],
    [envelope("archive", { assets: { a: 1 } }), "other than assets and archives"],
    [envelope("bytes", { value: "/w" }), "not padded base64"],
    [envelope("bytes", {}), "not padded base64"],
    [{ [SIGNATURE_KEY]: "from the future" }, "a signature that this version does not know"],
    [{ [SIGNATURE_KEY]: null }, "a signature that this version does not know"],
  ])("%j is refused", (value, problem) => {
    const document = { a: [value] };
    const expected = {
      code: "malformed",
      path: ["a", 0],
      message: expect.stringContaining(problem),
    };
    expect(refusal(() => propertiesFromJson(document))).toEqual(expected);
    expect(
      refusal(() => decodeProperties(Struct.fromJavaScript(document).serializeBinary())),
    ).toEqual(expected);
  });
});
