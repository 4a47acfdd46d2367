import { join } from "node:path";
import { createSchemaReader } from "@corbel/input-types/schema";
import { definePackage, type ProviderDefinition, t } from "@corbel/provider";
import { bindPackage } from "@corbel/schema";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import { goProgram } from "@corbel-tools/toolchain";
import fc from "fast-check";
import { expect, test } from "vitest";
import staticPage from "../../../../examples/static-page/src/index.ts";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";
import { vault } from "./vault.ts";

const folder = scratchFolder();
const unused = (): never => {
  throw new Error("No handler runs here.");
};

async function expectBothToBind(definition: ProviderDefinition) {
  let schema;
  try {
    schema = definition.schema();
  } catch (error: any) {
    fc.pre(error.diagnostics?.[0].code !== "provider/letterless-name");
    throw error;
  }
  expect(bindPackage(schema).diagnostics.filter(({ severity }) => severity === "error")).toEqual(
    [],
  );
  writeFiles(folder, { "schema.json": JSON.stringify(schema) });
  await run(goProgram("upstream-codegen"), ["check", join(folder, "schema.json")]);
}

function everyKind() {
  const Leaf = t.object("shapes:Leaf", { kind: t.literal("leaf"), weight: t.literal(0.5) });
  const Tree = t.object("Tree", { kind: t.literal("tree"), parts: t.array(t.ref("TreeInput")) });
  const fields = {
    node: t.union([Leaf, Tree], { discriminator: "kind" }),
    either: t.union([t.string(), t.integer()]).default(1),
    level: t
      .enum("Level", [1, { value: 2, name: "High" }])
      .plain()
      .default(2),
    list: t.array(t.map(t.number().plain())).plain().default([]),
    big: t
      .integer()
      .env("BIG")
      .default(2 ** 40),
    files: t.map(t.union([t.asset(), t.archive(), t.json()])).secret(),
    anything: t.any().default("x"),
  };
  const pkg = definePackage({ name: "every-kind", version: "1.0.0", config: fields });
  const Part = pkg.component("deep/er:Part", {
    inputs: fields,
    outputs: fields,
    construct: unused,
  });
  const inputs = { ...fields, id: t.string(), part: t.resource(Part.token) };
  return pkg.provider([
    Part,
    Part.method("poke", { call: unused }),
    pkg.resource("Whole", { inputs, aliases: ["old:Whole"], create: unused }),
    pkg.function("ping", { invoke: unused }),
  ]);
}

/** The members of a generated schema, defined again in code. */
function definitionOf(document) {
  const { fields, registry } = createSchemaReader(document);
  const types = Object.keys(document.types ?? {}).flatMap(
    (token) => registry.lookup(`${token}Input`) ?? [],
  );
  const { name, meta } = document;
  const pkg = definePackage({
    name,
    meta,
    version: "1.0.0",
    types,
    config: fields(document.provider?.inputProperties),
  });
  const resources = Object.entries<any>(document.resources ?? {}).map(([token, spec]) => {
    const inputs = fields(spec.inputProperties, spec.requiredInputs);
    const outputs = fields(spec.properties, spec.required);
    return spec.isComponent
      ? pkg.component(token, { inputs, outputs, construct: unused })
      : pkg.resource(token, { inputs, outputs, create: unused });
  });
  const functions = Object.entries<any>(document.functions ?? {})
    .filter(([, spec]) => !spec.inputs?.properties?.__self__)
    .map(([token, spec]) =>
      pkg.function(token, {
        inputs: fields(spec.inputs?.properties, spec.inputs?.required),
        outputs: fields(spec.outputs?.properties, spec.outputs?.required),
        invoke: unused,
      }),
    );
  return pkg.provider([...resources, ...functions]);
}

test.each([staticPage, vault(2), everyKind()])("Pulumi's binder accepts $name", expectBothToBind);

test("Pulumi's binder accepts the schemas of generated definitions", () =>
  fc.assert(
    fc.asyncProperty(schemaDocument(), (document) => expectBothToBind(definitionOf(document))),
    { numRuns: Math.ceil(propertyRuns() / 4) },
  ));
