import {
  type CtyValue,
  convertValue,
  cty,
  decodeJson,
  mapMembers,
  typeFromJson,
  valueKey,
} from "@corbel/cty";
import { type CtyConstraints, ctyTypedValue } from "@corbel/testkit";
import { equals, isSecret, secret, unknown, type Value, walk } from "@corbel/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  applyDefaults,
  checkFieldOverrides,
  decodeConfig,
  type FieldOverride,
  mapBlock,
  toInputs,
  toPulumi,
  toTerraform,
} from "../src/index.ts";
import { attribute, block } from "./support.ts";

const SHOWN_AS = { string: "string", number: "number", bool: "boolean" } as const;

/**
 * A Terraform type and overrides for it, under which Pulumi shows `type`, renamed. With `asText`,
 * Terraform holds every primitive as a string.
 */
function disguise(type: any, asText: boolean): [type: any, override: FieldOverride] {
  if (typeof type === "string") {
    return asText && type !== "dynamic"
      ? ["string", { type: SHOWN_AS[type as "bool"] }]
      : [type, {}];
  }
  if (type[0] === "tuple") return [type, {}];
  if (type[0] !== "object") {
    const [element, override] = disguise(type[1], asText);
    return [[type[0], element], override];
  }
  const members = Object.entries(type[1]).map(
    ([key, inner]) => [key, ...disguise(inner, asText)] as const,
  );
  const fields = members.map(([key, , override], index) => [
    key,
    index % 2 ? { ...override, name: `n${index}X` } : override,
  ]);
  return [["object", Object.fromEntries(members)], { fields: Object.fromEntries(fields) }];
}

/** One field `the_field`, called `it` in Pulumi, with a value on each side. */
function cases(constraints: CtyConstraints = {}) {
  const typed = ctyTypedValue({ longNumbers: false, ...constraints });
  return fc.tuple(typed, fc.boolean()).map(([{ type, value }, asText]) => {
    const [held, shown] = disguise(type, asText);
    const original = decodeJson(JSON.stringify(value), typeFromJson(type));
    const state = cty.object([["the_field", convertValue(original, typeFromJson(held)).value]]);
    const schema = block({ the_field: attribute(held) });
    const override = { ...shown, name: "it" };
    const mapping = mapBlock(schema, { the_field: override });
    return { schema, override, mapping, state, inputs: toPulumi(mapping, state) };
  });
}

const expectSame = (a: CtyValue, b: CtyValue) => expect(valueKey(a)).toBe(valueKey(b));

test("out and in is the identity", () => {
  fc.assert(
    fc.property(cases({ dynamic: false }), ({ mapping, inputs, state }) => {
      expectSame(toTerraform(mapping, inputs), state);
    }),
  );
});

test("in and out is the identity, once dynamic types have been inferred", () => {
  fc.assert(
    fc.property(cases(), ({ mapping, inputs }) => {
      const normal = toPulumi(mapping, toTerraform(mapping, inputs));
      const state = toTerraform(mapping, normal);
      expectSame(state, toTerraform(mapping, inputs));
      expect(equals(toPulumi(mapping, state), normal)).toBe(true);
    }),
  );
});

test("long numbers survive in imported inputs", () => {
  fc.assert(
    fc.property(ctyTypedValue({ dynamic: false, maxDepth: 1 }), ({ type, value }) => {
      fc.pre(type[0] !== "object" && value !== null);
      const mapping = mapBlock(block({ a: attribute(type, { required: true }) }));
      const state = cty.object([["a", decodeJson(JSON.stringify(value), typeFromJson(type))]]);
      expectSame(toTerraform(mapping, toInputs(mapping, state)), state);
    }),
  );
});

test("a flattened list is its element, and null, [] and [null] are absent", () => {
  fc.assert(
    fc.property(ctyTypedValue({ dynamic: false, longNumbers: false }), ({ type, value }) => {
      const mapping = mapBlock(block({ a: attribute(["list", type]) }), {
        a: { maxItemsOne: true },
      });
      const element = decodeJson(JSON.stringify(value), typeFromJson(type));
      const holding = (list: CtyValue) => cty.object([["a", list]]);
      const outputs = toPulumi(mapping, holding(cty.list([element])));
      const expected = holding(value === null ? cty.null : cty.list([element]));
      expectSame(toTerraform(mapping, outputs), expected);
      expectSame(toTerraform(mapping, outputs, { as: "state" }), expected);
      expect(toPulumi(mapping, holding(cty.list([])))).toEqual({});
    }),
  );
});

test("a default from any source gives what the same value gives when a user types it", async () => {
  await fc.assert(
    fc.asyncProperty(cases(), async ({ schema, override, mapping, inputs }) => {
      const value = inputs.it as Value;
      fc.pre(value !== undefined && value !== "");
      const typed = toTerraform(mapping, inputs);
      const isText = typeof value === "string" && mapping.fields[0]!.mapping.kind === "primitive";
      const text = isText ? value : JSON.stringify(value);
      const context = { env: { SET: text }, config: { setting: value } };
      const sources = [
        { value },
        { env: ["UNSET"], value },
        { env: ["SET"] },
        { config: "setting" },
        { compute: () => value },
      ];
      for (const source of sources) {
        const overrides = { the_field: { ...override, default: source } };
        const defaulting = mapBlock(schema, overrides);
        expect(checkFieldOverrides(defaulting, overrides)).toEqual([]);
        const filled = await applyDefaults(defaulting, {}, context);
        expectSame(toTerraform(defaulting, filled.inputs), typed);
      }
      expectSame(toTerraform(mapping, decodeConfig(mapping, { it: text })), typed);
    }),
  );
});

/** The value with `change` made to some of the nodes beneath its root. */
function sprinkle(root: Value, choices: boolean[], change: (node: Value) => Value): any {
  let count = 0;
  return walk(root, (node, path, descend) =>
    path.length > 0 && node !== null && choices[count++ % choices.length]
      ? change(node)
      : descend(node),
  );
}

const choices = fc.array(fc.boolean(), { minLength: 1 });

/** The leaves that can be read, outside every secret. */
function readable(root: Value): string[] {
  const leaves: string[] = [];
  walk(root, (node, _path, descend) => {
    if (typeof node !== "object") leaves.push(JSON.stringify(node));
    return isSecret(node) ? node : descend(node);
  });
  return leaves;
}

test("secrets change no Terraform value, and come back even when the provider reorders", () => {
  const reversed = (value: CtyValue): CtyValue => {
    const inner = mapMembers(value, reversed);
    return inner.kind === "list" || inner.kind === "set"
      ? cty[inner.kind](inner.elements.toReversed())
      : inner;
  };
  fc.assert(
    fc.property(cases(), choices, ({ mapping, inputs }, chosen) => {
      const like = sprinkle(inputs, chosen, secret);
      const state = toTerraform(mapping, like);
      expectSame(state, toTerraform(mapping, inputs));
      const known = readable(like);
      for (const result of [
        toPulumi(mapping, reversed(state), { like }),
        toInputs(mapping, reversed(state), like),
      ]) {
        expect(readable(result).filter((leaf) => !known.includes(leaf))).toEqual([]);
      }
    }),
  );
});

test("an unknown hides only its own leaf", () => {
  fc.assert(
    fc.property(cases({ dynamic: false }), choices, ({ mapping, inputs }, chosen) => {
      const partial = sprinkle(inputs, chosen, () => unknown());
      const back = toPulumi(mapping, toTerraform(mapping, partial));
      expect(equals(back, partial)).toBe(true);
    }),
  );
});

test("a refresh that finds what was sent changes no input", () => {
  fc.assert(
    fc.property(cases({ dynamic: false }), ({ mapping, inputs, state }) => {
      expect(equals(toInputs(mapping, state, inputs), inputs)).toBe(true);
    }),
  );
});
