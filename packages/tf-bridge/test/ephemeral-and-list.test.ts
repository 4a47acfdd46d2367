import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPlugin } from "../src/plugin-data.ts";
import { converterMapping } from "../src/runtime/converter-mapping.ts";
import { attribute, list, mistakes, type Sketch, schemaOf, text } from "./schemas.ts";

const token = { role_name: text, value: attribute("string", { computed: true }) };

test("an ephemeral resource is a function with secret results and no direct form", () => {
  const sketch = { dataSources: { acme_token: token }, ephemeralResources: { acme_token: token } };
  const { functions } = schemaOf(sketch);
  const secret = { type: "string", secret: true };
  expect(functions["acme:index/ephemeralToken:ephemeralToken"]).toEqual({
    inputs: { type: "object", properties: { roleName: { type: "string" } } },
    outputs: {
      type: "object",
      properties: { roleName: secret, value: secret },
      required: ["value"],
    },
    plain: false,
  });
  expect(functions["acme:index/getToken:getToken"].outputs.properties.value).toEqual({
    type: "string",
  });
});

test("ephemeral resources take modules, exclude and overrides of their own", () => {
  const sketch = {
    resources: { acme_user: {} },
    ephemeralResources: { acme_kv_token: token, acme_key: token, acme_pin: token },
  };
  const { functions } = schemaOf(sketch, {
    modules: ["kv"],
    exclude: ["acme_pin"],
    ephemeralResources: {
      acme_key: { token: "acme:index/lend:lend" },
      "*": { fields: { role_name: { name: "role" } } },
    },
  });
  expect(Object.keys(functions).slice(0, -1)).toEqual([
    "acme:index/lend:lend",
    "acme:kv/ephemeralToken:ephemeralToken",
  ]);
  expect(Object.keys(functions["acme:index/lend:lend"].inputs.properties)).toEqual(["role"]);
  expect(mistakes(sketch, { dataSources: { acme_key: {} } }).join()).toContain(
    "It is an ephemeral resource, so put it under ephemeralResources.",
  );
});

test("ephemeral and list resources rename nothing that the package has without them", () => {
  const before: Sketch = {
    resources: {
      acme_ephemeral_key: {},
      acme_server: { list_inputs_filter: list({ old: text }) },
    },
    functions: { ephemeral_pin: { parameters: [], result: { kind: "string" } } },
  };
  const old = schemaOf(before);
  const now = schemaOf({
    ...before,
    ephemeralResources: { acme_key: token, acme_pin: token },
    listResources: { acme_server: { filter: list({ tag_name: text }) } },
  });
  expect(now).toMatchObject(old);
  expect(Object.keys(now.functions).filter((name) => !(name in old.functions))).toEqual([
    "acme:index/ephemeralKeyV2:ephemeralKeyV2",
    "acme:index/ephemeralPinV2:ephemeralPinV2",
  ]);
  const type = "acme:index/ServerListInputsFilterV2:ServerListInputsFilterV2";
  expect(now.resources["acme:index/server:Server"].listInputs.properties).toEqual({
    filters: { type: "array", items: { $ref: `#/types/${type}` } },
  });
  expect(Object.keys(now.types[type].properties)).toEqual(["tagName"]);
});

test("only a resource that has a list resource can be listed, though its query be empty", () => {
  const { resources } = schemaOf({
    resources: { acme_a: {}, acme_b: {} },
    listResources: { acme_a: {} },
  });
  expect(Object.values<any>(resources).map(({ listInputs }) => listInputs)).toEqual([
    { type: "object", properties: {} },
    undefined,
  ]);
});

test("cached schemas that were written with neither still open whole", () => {
  const plugin = loadPlugin(join(import.meta.dirname, "fixtures/plugin-data-format-1"), {});
  const server = "acme:index/server:Server";
  expect([...plugin.resource(server)!.mapping.byName.keys()]).toEqual(["displayName", "rules"]);
  expect(plugin.invoke("acme:index/getServer:getServer")?.kind).toBe("dataSource");
  expect(plugin.invoke("acme:index/ephemeralServer:ephemeralServer")).toBeUndefined();
  expect(plugin.listQuery(server)).toBeUndefined();
  expect(JSON.parse(converterMapping(plugin)).resources.acme_server.tok).toBe(server);
});
