import { blockType, encodeJson } from "@corbel/cty";
import { toPulumi, toTerraform } from "@corbel/tf-values";
import { isSecret, removeMarks, secret, walk } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { packJson, unpackJson } from "../../src/runtime/packed-json.ts";
import { readRecord, writeRecord } from "../../src/runtime/stored-state.ts";
import { server } from "./support.ts";

const { mapping, schema } = server();

/** What the bridge stores for a state with these inputs. */
function stored(inputs: any) {
  const state = toTerraform(mapping, inputs);
  const json = encodeJson(state, blockType(schema.block));
  const outputs = toPulumi(mapping, state);
  return { json, outputs, __corbel: writeRecord({ version: 2, json }, outputs) };
}

const words = (count: number) =>
  fc.sample(fc.uuid(), { numRuns: count, seed: 1, unbiased: true }) as string[];

describe("the record", () => {
  const record = { version: 1, json: '{"n":18446744073709551617}', private: "AAE=", tainted: true };

  test("is a secret, and reads back whole", () => {
    const __corbel = writeRecord({ ...record, type: "a_b" }, {});
    expect(isSecret(__corbel)).toBe(true);
    expect(readRecord({ __corbel })).toEqual({ ...record, type: "a_b" });
  });

  test("opens in format 1", () => {
    expect(readRecord({ __corbel: JSON.stringify({ format: 1, ...record }) })).toEqual(record);
  });

  test("is refused when newer or damaged, without being quoted", () => {
    expect(() => readRecord({ __corbel: '{"format":3}' })).toThrow(
      "has format 3, but this plugin reads only up to 2",
    );
    const badText = '{"format":2,"version":0,"packed":{"borrows":[],"text":"hunter2"}}';
    for (const __corbel of ["hunter2", "null", '{"format":1}', 3, badText]) {
      expect(() => readRecord({ __corbel })).toThrow(/^This resource's stored __corbel is damaged/);
    }
  });
});

describe("a large state", () => {
  const pairs = Object.fromEntries(words(1300).map((word) => [word, word.toUpperCase()]));

  test.each([
    ["JSON text", { displayName: JSON.stringify(pairs) }],
    ["a dynamic value", { manifest: pairs }],
    ["a map", { tags: pairs }],
    ["a set", { zones: words(2600) }],
    ["blocks", { steps: words(1500).map((note, index) => ({ note, fromPort: index * 7919 })) }],
  ])("of %s takes under 0.3 of its outputs", (_kind, inputs) => {
    const { json, outputs, __corbel } = stored(inputs);
    const size = (value: any) => JSON.stringify(removeMarks(value).value).length;
    expect(size(outputs)).toBeGreaterThan(90_000);
    expect(size(__corbel) / size(outputs)).toBeLessThan(0.3);
    expect(readRecord({ ...outputs, __corbel })?.json).toBe(json);
  });

  test("opens when a small output is edited, and names a large one unless an input has its value", () => {
    const inputs = { tags: pairs, sizeBytes: 1 };
    const { json, outputs, __corbel } = stored(inputs);
    expect(readRecord({ ...outputs, sizeBytes: 2, added: "x", __corbel })?.json).toBe(json);
    const edited = { ...outputs, tags: { ...pairs, more: "1" }, __corbel };
    expect(() => readRecord(edited)).toThrow("stored output tags has been changed");
    expect(readRecord(edited, inputs)?.json).toBe(json);
  });

  test("comes back byte for byte, whatever the engine does to the order and marks of outputs", () => {
    const data = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: "grapheme" }));
    fc.assert(
      fc.property(data, data, (shared, own) => {
        const outputs: any = { big: { shared, padding: '@1\\"'.repeat(300) }, small: 1 };
        const json = `{"n":1.00000000000000000001e-7,"all":${JSON.stringify([own, outputs, shared])}}`;
        const returned: any = walk(outputs, (node, path, descend) => {
          const inner: any = descend(node);
          if (inner?.constructor === Object)
            return Object.fromEntries(Object.entries(inner).reverse());
          return path.length % 2 === 0 ? secret(inner) : inner;
        });
        expect(unpackJson(packJson(json, outputs), returned, {})).toBe(json);
      }),
    );
  });
});
