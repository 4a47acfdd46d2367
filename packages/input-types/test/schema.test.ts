import { bindPackage } from "@corbel/schema";
import { schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRegistry, t } from "../src/index.ts";
import { createSchemaReader, createSchemaWriter } from "../src/schema.ts";
import { failuresOf } from "./support.ts";

function write(fields, registry = createRegistry().including(Object.values(fields)), name = "pkg") {
  const writer = createSchemaWriter({ packageName: name, registry });
  const { properties, required } = writer.properties(fields);
  return { properties, required, types: writer.types() };
}

function rewrite(schema, { properties, required }) {
  const reader = createSchemaReader(schema);
  return write(reader.fields(properties, required), reader.registry, schema.name);
}

test("every kind of descriptor becomes its type expression, and comes back", () => {
  const Leaf = t.object("shapes:Leaf", { kind: t.literal("leaf") });
  const Tree = t.object("Tree", { kind: t.literal("tree"), children: t.array(t.ref("TreeInput")) });
  const written = write({
    count: t.integer().env("COUNT").default(0).describe("How many.").deprecated("No."),
    key: t.string().secret().replaceOnChanges(),
    tier: t
      .enum("Tier", [1, { value: 2.5, name: "Half" }])
      .plain()
      .optional(),
    tags: t.ref("StringMapInput"),
    node: t.union([Leaf, Tree], { discriminator: "kind" }),
    file: t.asset(),
    rule: t.ref("aws:s3/Rule:RuleInput", { version: "6.0.0" }),
    role: t.resource("aws:iam/role:Role", { version: "6.0.0" }),
    own: t.resource("pulumi:providers:pkg"),
  });
  const [leaf, tree] = ["#/types/pkg:shapes:Leaf", "#/types/pkg:index:Tree"];
  expect(written.properties).toEqual({
    count: {
      type: "integer",
      default: 0,
      defaultInfo: { environment: ["COUNT"] },
      description: "How many.",
      deprecationMessage: "No.",
    },
    key: { type: "string", secret: true, willReplaceOnChanges: true },
    tier: { $ref: "#/types/pkg:index:Tier", plain: true },
    tags: { type: "object", additionalProperties: { type: "string" } },
    node: {
      oneOf: [{ $ref: leaf }, { $ref: tree }],
      discriminator: { propertyName: "kind", mapping: { leaf, tree } },
    },
    file: { $ref: "pulumi.json#/Asset" },
    rule: { $ref: "/aws/v6.0.0/schema.json#/types/aws:s3/Rule:Rule" },
    role: { $ref: "/aws/v6.0.0/schema.json#/resources/aws:iam/role:Role" },
    own: { $ref: "#/provider" },
  });
  expect(written.required).toEqual(["key", "tags", "node", "file", "rule", "role", "own"]);
  expect(written.types["pkg:index:Tier"]).toEqual({
    type: "number",
    enum: [{ value: 1 }, { value: 2.5, name: "Half" }],
  });
  expect(rewrite({ name: "pkg", types: written.types }, written)).toEqual(written);
});

test("defaults that a schema cannot hold, or must not show, are left out of it", () => {
  const written = write({
    list: t.array(t.string()).default(["a"]),
    key: t.string().default("hunter").secret(),
    big: t.integer().default(2 ** 40),
  });
  expect(JSON.stringify(written)).not.toContain("default");
  expect(written.required).toEqual([]);
});

test("a name that is not registered, or two types with one token, cannot be written", () => {
  expect(failuresOf(() => write({ a: t.array(t.ref("LostInput")) }))).toEqual([
    ["input/unregistered", "a"],
  ]);
  expect(failuresOf(() => write({ a: t.object("A", {}), b: t.object("index:A", {}) }))).toEqual([
    ["input/duplicate-type", "b"],
  ]);
});

test("a generated schema's types, read and written, bind and then stay as they are", () =>
  fc.assert(
    fc.property(schemaDocument(), (document: any) => {
      const references = Object.keys(document.types ?? {}).map((token, index) => [
        `p${index}`,
        { $ref: `#/types/${encodeURIComponent(token)}` },
      ]);
      const once = rewrite(document, { properties: Object.fromEntries(references), required: [] });
      const schema = { ...document, types: { ...document.types, ...once.types } };
      const { diagnostics } = bindPackage(schema, { allowDangling: true });
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      expect(rewrite(schema, once)).toEqual(once);
    }),
  ));
