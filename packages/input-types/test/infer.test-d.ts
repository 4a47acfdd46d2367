import type { Archive, Asset, ResourceReference } from "@corbel/values";
import { expectTypeOf, test } from "vitest";
import {
  copyTo,
  type Infer,
  type InferInput,
  type InferPartial,
  type Type,
  t,
} from "../src/index.ts";

interface Tree {
  label: string;
  children?: Tree[];
}

const Rule = t.object("Rule", { port: t.integer(), protocol: t.string().default("tcp") });

test("known values", () => {
  const fields = {
    name: t.string().secret(),
    note: t.string().optional(),
    region: t.string().env("REGION"),
    tier: t.enum("Tier", ["free", { value: "pro" }]),
    rules: t.array(Rule),
    flags: t.map(t.boolean()),
    either: t.union([t.literal(1), t.string()]),
    file: t.asset(),
    owner: t.resource("a:b:C"),
    tree: t.ref<Tree>("TreeInput"),
    extra: t.any(),
  };
  expectTypeOf<Infer<typeof fields>>().toEqualTypeOf<{
    name: string;
    note?: string | undefined;
    region: string;
    tier: "free" | "pro";
    rules: { port: number; protocol: string }[];
    flags: { [key: string]: boolean };
    either: 1 | string;
    file: Asset | Archive;
    owner: ResourceReference;
    tree: Tree;
    extra: unknown;
  }>();
});

test("a caller may leave out what has a default", () => {
  expectTypeOf<InferInput<typeof Rule>>().toEqualTypeOf<{
    port: number;
    protocol?: string | undefined;
  }>();
  // @ts-expect-error a default must have the field's type
  t.integer().default("1");
  // @ts-expect-error and be one of its values
  t.enum("Tier", ["free"]).default("pro");
});

test("copied arguments have Outputs at every level that is not plain", () => {
  const fields = {
    tier: t.enum("Tier", ["free", "pro"]).plain().optional(),
    ports: t.array(t.integer()).plain(),
    tags: t.map(t.string()),
    names: t.ref<string[]>("StringArrayInput"),
  };
  const { args } = copyTo(fields, {}, { output: () => new Date() });
  expectTypeOf(args).toEqualTypeOf<{
    tier?: "free" | "pro" | undefined;
    ports: (number | Date)[];
    tags: { [key: string]: string | Date } | Date;
    names: (string | Date)[] | Date;
  }>();
});

test("a lazy type refers to itself with no annotation", () => {
  const Node = t.object("Node", {
    label: t.string(),
    next: t.lazy(() => Node.optional()),
    children: t.set(t.lazy(() => Node)),
  });
  type Value = Infer<typeof Node>;
  expectTypeOf<Value["children"][0]["children"][0]["label"]>().toEqualTypeOf<string>();
  expectTypeOf({ label: "a", children: [{ label: "b", children: [] }] }).toExtend<Value>();
  expectTypeOf({ label: "a", children: [{ label: 1, children: [] }] }).not.toExtend<Value>();
});

test("rules and comparisons get the known value, and a computed field is optional", () => {
  const fields = {
    rule: Rule.validate((rule) => rule.protocol.length > 0).equals((a, b) => a.port === b.port),
    zone: t.string().computed(),
    policy: t.jsonText().writeOnly(),
  };
  expectTypeOf<Infer<typeof fields>>().toEqualTypeOf<{
    rule: { port: number; protocol: string };
    zone?: string | undefined;
    policy: string;
  }>();
  expectTypeOf({ rule: {} }).toExtend<InferPartial<typeof fields>>();
  // @ts-expect-error a rule gets the field's type
  t.string().validate((value: number) => value > 0);
  const anyType: Type[] = [t.string(), Rule, t.array(Rule)];
  expectTypeOf(anyType).toBeArray();
});
