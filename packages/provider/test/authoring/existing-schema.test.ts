import { bindPackage } from "@corbel/schema";
import { expect, test } from "vitest";
import { implementSchema } from "../../src/index.ts";
import { testProvider } from "../../src/testing.ts";

const schemaWith = (value: object, types: object = {}) => ({
  name: "net",
  version: "1.0.0",
  types,
  resources: { "net:index:Gate": { inputProperties: { value }, properties: { value } } },
});
const handlers = { resources: { "net:index:Gate": { create: () => ({ id: "a" }) } } };

async function deploy(schema, value) {
  expect(bindPackage(schema).package).toBeDefined();
  const provider = await testProvider(implementSchema(schema, handlers));
  return (await provider.resource("net:index:Gate").up({ value })).outputs.value;
}

test.each([{}, { properties: {} }, { properties: null }, { enum: [] }])(
  "an overlay with %j has no body, and so is the primitive beside its reference",
  async (body) => {
    const types = { "net:index:ARN": { type: "object", isOverlay: true, ...body } };
    const schema = schemaWith({ type: "string", $ref: "#/types/net:index:ARN" }, types);
    expect(await deploy(schema, "arn:a")).toBe("arn:a");
    await expect(deploy(schema, { a: 1 })).rejects.toThrow("string");
  },
);

const member = (port: number) => ({
  type: "object",
  properties: { kind: { type: "string" }, port: { type: "integer", default: port } },
});
const members = { "net:a/tcp:Tcp": member(80), "net:a/udp:Udp": member(53) };

test.each([
  "net:a/udp:Udp",
  "Udp",
  "#/types/net:a/udp:Udp",
  "#/types/net:a%2Fudp:Udp",
  "#types/net:a/udp:Udp",
  "/net/v1/schema.json#/types/net:a/udp:Udp",
])("a discriminator that maps to %s gives that member's defaults", async (udp) => {
  const oneOf = Object.keys(members).map((token) => ({ $ref: `#/types/${token}` }));
  const discriminator = { propertyName: "kind", mapping: { tcp: "Tcp", udp } };
  const schema = schemaWith({ oneOf, discriminator }, members);
  expect(await deploy(schema, { kind: "udp" })).toEqual({ kind: "udp", port: 53 });
  expect(await deploy(schema, { kind: "tcp" })).toEqual({ kind: "tcp", port: 80 });
});

test.each([undefined, { t: "Tcp" }, { t: "Tcp", tcp: "Tcp" }])(
  "a member that the mapping %j leaves out is chosen by its name",
  async (mapping) => {
    const oneOf = Object.keys(members).map((token) => ({ $ref: `#/types/${token}` }));
    const schema = schemaWith({ oneOf, discriminator: { propertyName: "kind", mapping } }, members);
    expect(await deploy(schema, { kind: "Udp" })).toEqual({ kind: "Udp", port: 53 });
  },
);

test.each([
  [{ $ref: "#types/net:a/udp:Udp" }, {}, { port: 53 }],
  [{ $ref: "", type: "string" }, "a", "a"],
  [{ $ref: null, const: null, type: "string" }, "a", "a"],
])("%j means what it does to the binder", async (type, given, expected) => {
  expect(await deploy(schemaWith(type, members), given)).toEqual(expected);
});

test.each([
  { $ref: "net:a/udp:Udp" },
  { $ref: "#/types/100%" },
  { $ref: "#/type/net:a/udp:Udp" },
  { type: "array", items: { oneOf: [{ type: "string" }, { $ref: "pulumi.json#/any" }] } },
  { type: "array", items: [] },
])("%j is refused as the binder refuses it, with its path", (type) => {
  const schema = schemaWith(type, members);
  const errors = bindPackage(schema).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toHaveLength(2);
  expect(() => implementSchema(schema, handlers)).toThrow(
    expect.objectContaining({ diagnostics: expect.arrayContaining(errors) }),
  );
});
