import { type CtyValue, cty } from "@corbel/cty";
import { secret, type Value } from "@corbel/values";
import { expectTypeOf, test } from "vitest";
import {
  type FieldOverride,
  type ObjectMapping,
  toPulumi,
  toTerraform,
  toTerraformValue,
} from "../src/index.ts";

declare const mapping: ObjectMapping;

test("no Terraform value is a Pulumi value, nor the reverse", () => {
  expectTypeOf<Extract<CtyValue, Value>>().toBeNever();
  expectTypeOf<Extract<Value, CtyValue>>().toBeNever();
});

test("a conversion takes only the kind that it converts from", () => {
  expectTypeOf(toPulumi(mapping, toTerraform(mapping, { a: secret(true) }))).toExtend<Value>();
  // @ts-expect-error It is converted already.
  toTerraformValue(mapping, cty.string("true"));
  // @ts-expect-error So is its member.
  toTerraform(mapping, { a: cty.bool(true) });
  // @ts-expect-error Looking like a Terraform value is not enough.
  toPulumi(mapping, { kind: "bool", value: true });
});

test("defaults and transforms give Pulumi values", () => {
  const overrides: FieldOverride[] = [
    { default: { value: [{ a: true }], compute: () => true }, transform: () => "1" },
    // @ts-expect-error A default is converted like an input.
    { default: { value: cty.string("true") } },
    // @ts-expect-error A computed one too.
    { default: { compute: () => cty.string("true") } },
    // @ts-expect-error And what a transform gives.
    { transform: () => cty.string("1") },
  ];
  expectTypeOf(overrides).toBeArray();
});
