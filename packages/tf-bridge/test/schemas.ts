import { type Attribute, type Block, type NestedBlock, typeFromJson } from "@corbel/cty";
import { isDiagnosticError } from "@corbel/diagnostics";
import { bindPackage } from "@corbel/schema";
import type { FunctionSignature, ProviderSchemas } from "@corbel/tf-client";
import { expect } from "vitest";
import { bridgePackage } from "../src/index.ts";

type Members = Record<string, Attribute | NestedBlock>;

export const attribute = (
  type: unknown,
  flags: Partial<Attribute> = { optional: true },
): Attribute => ({
  type: typeFromJson(type),
  ...flags,
});

export const text = attribute("string");

function block(members: Members): Block {
  const entries = Object.entries(members);
  return {
    attributes: new Map(entries.filter(([, member]) => "type" in member) as any),
    blocks: new Map(entries.filter(([, member]) => "nesting" in member) as any),
  };
}

export const list = (members: Members, maxItems = 0): NestedBlock => ({
  nesting: "list",
  block: block(members),
  maxItems,
});

export interface Sketch {
  config?: Members;
  resources?: Record<string, Members>;
  dataSources?: Record<string, Members>;
  functions?: Record<string, FunctionSignature>;
  ephemeralResources?: Record<string, Members>;
  listResources?: Record<string, Members>;
}

export function schemasOf({
  config = {},
  resources = {},
  dataSources = {},
  functions = {},
  ephemeralResources,
  listResources,
}: Sketch): ProviderSchemas {
  const schema = (members: Members) => ({ version: 2, block: block(members) });
  const table = <From, To>(entries: Record<string, From>, read: (entry: From) => To) => ({
    names: Object.keys(entries).sort(),
    get: (name: string) => (name in entries ? read(entries[name]!) : undefined),
  });
  return {
    capabilities: { planDestroy: false, schemaOptional: true },
    config: schema(config),
    resources: table(resources, schema),
    dataSources: table(dataSources, schema),
    functions: table(functions, (signature) => signature),
    ephemeralResources: ephemeralResources && table(ephemeralResources, schema),
    listResources: listResources && table(listResources, schema),
  };
}

export const bridge = (
  sketch: Sketch,
  overrides?: any,
  binary = "terraform-provider-acme_v1.2.3",
) => bridgePackage({ binary, schemas: schemasOf(sketch), overrides });

/** The schema as it is written, which must also bind. */
export function schemaOf(...args: Parameters<typeof bridge>): any {
  const file = bridge(...args).files.find(({ path }) => path === "schema.json")!;
  const schema = JSON.parse(Buffer.from(file.contents).toString());
  expect(bindPackage(schema).diagnostics).toEqual([]);
  return schema;
}

export function mistakes(...args: Parameters<typeof bridge>): string[] {
  try {
    bridge(...args);
    return [];
  } catch (error) {
    if (isDiagnosticError(error)) return error.message.split("\n");
    throw error;
  }
}
