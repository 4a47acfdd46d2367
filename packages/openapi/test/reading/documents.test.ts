import { createServer } from "node:http";
import { dump } from "js-yaml";
import { expect, onTestFinished, test } from "vitest";
import { readApi } from "../../src/index.ts";
import {
  byProperty,
  document,
  having,
  json,
  list,
  object,
  operation,
  read,
  readFiles,
  ref,
  save,
  text,
  thing,
  things,
  whole,
} from "./support.ts";

const Thing = object(
  { id: { ...text, readOnly: true }, name: { ...text, description: "Its name." } },
  ["name"],
);
const usual = document(things(ref("Thing"), ref("Thing")), { Thing });

test("Swagger 2.0 gives what OpenAPI 3 gives", async () => {
  const schema = { $ref: "#/definitions/Thing" };
  const body = [{ in: "body", name: "body", schema }];
  const swagger = {
    swagger: 2,
    paths: {
      "/things": { post: { parameters: body, responses: { 201: { schema } } } },
      "/things/{id}": {
        parameters: [{ in: "path", name: "id", type: "string" }],
        get: { responses: { 200: { $ref: "#/responses/Thing" } } },
        patch: { parameters: body, responses: { 200: { schema } } },
        delete: { responses: { 200: {} } },
      },
    },
    responses: { Thing: { schema } },
    definitions: { Thing },
  };
  const { resources } = await readFiles({ "api.json": usual });
  expect(resources.Thing.inputs).toMatchObject([
    { property: "name", description: "Its name.", required: true },
  ]);
  expect((await readFiles({ "api.json": swagger })).resources).toEqual(resources);
});

test.each([
  ["YAML", dump(JSON.parse(JSON.stringify(usual)))],
  ["a BOM and CRLF", `\ufeff${dump(JSON.parse(JSON.stringify(usual))).replaceAll("\n", "\r\n")}`],
  ["JSON with tabs", JSON.stringify(usual, null, "\t")],
  ["a repeated key", `{"paths": 1, ${JSON.stringify(usual).slice(1)}`],
])("%s gives the same resources", async (_, contents) => {
  expect((await readFiles({ api: contents })).resources).toEqual(
    (await readFiles({ api: usual })).resources,
  );
});

test("references cross files, each from its own folder, and a file names its type", async () => {
  const model = { $ref: "../models/the%20thing.yml" };
  const { "/things": post, "/things/{id}": item } = things(model, model);
  const { resources, types } = await readFiles({
    "api.yaml": document({
      "/things": { post: { $ref: "paths/create.json" } },
      "/things/{id}": { $ref: "paths/all.json#/item" },
    }),
    "paths/create.json": post.post,
    "paths/all.json": { item },
    "models/the thing.yml":
      "base: &base {type: object}\n<<: *base\nproperties: {id: {$ref: '#/id'}, tree: {$ref: deep/tree.yml}}\nid: {type: integer, readOnly: true}",
    "models/deep/tree.yml": object({ children: list({ $ref: "tree.yml" }) }),
  });
  expect(resources.Thing.outputs).toMatchObject([
    { property: "thingId", type: { kind: "integer" } },
  ]);
  expect(types.Tree.fields[0].type).toEqual({
    kind: "array",
    element: { kind: "named", name: "Tree" },
  });
});

test("a broken reference costs only what uses it, and a remote one is never fetched", async () => {
  let requests = 0;
  const server = createServer((_, response) =>
    response.end(JSON.stringify({ ...text, count: ++requests })),
  );
  await new Promise((done) => server.listen(0, "127.0.0.1", () => done(0)));
  onTestFinished(() => void server.close());
  const causes = {
    [`http://127.0.0.1:${(server.address() as any).port}/a.json`]:
      "remote references are never followed",
    "#/components/schemas/Nothing": "#/components/schemas/Nothing is broken: nothing is there",
    "missing.yaml#/A": "missing.yaml#/A is broken: no such file",
    "bad.yaml": "bad.yaml is broken: unexpected end",
    "#/info/title": "no object is there",
    "%zz.yaml": "is broken",
    "http://[": "is broken",
    ".": "no such file",
  };
  const broken = Object.keys(causes).map(($ref, index) =>
    things(object({ part: object({ inner: { $ref } }) }), Thing, { item: `/bad${index}/{id}` }),
  );
  const paths = Object.assign({ "/gone": { $ref: "gone.yaml" } }, usual.paths, ...broken);
  const found = await readFiles({
    "api.json": { ...usual, paths, $id: "http://[" },
    "bad.yaml": "a: [",
  });
  expect(Object.keys(found.resources)).toEqual(["Thing"]);
  for (const [index, cause] of Object.values(causes).entries()) {
    expect(found.reasons[`POST /bad${index}`]).toContain(cause);
  }
  expect(found.reasons["* /gone"]).toContain("no such file");
  expect(found.warnings.map(({ code }) => code)).toEqual(Array(9).fill("openapi/broken-reference"));
  expect(found.types).toEqual({});
  expect(requests).toBe(0);
});

test.each([
  ["a: [1\nb: 2", "unreadable", 2],
  [Buffer.from("openapi: 3.0.0", "utf16le").fill(0xff, 0, 1), "unreadable", 1],
  ["openapi: 3.0.0\n---\nopenapi: 3.0.0", "unreadable", 1],
  ["[".repeat(100_000), "unreadable", 1],
  ["", "not-a-document", 1],
  ["name: shop", "not-a-document", 1],
])("a file that is no document is refused, with its place (%#)", async (contents, code, line) => {
  const file = save({ "api.yaml": contents });
  await expect(readApi(file, undefined)).rejects.toMatchObject({
    diagnostics: [{ code: `openapi/${code}`, location: { file, line } }],
  });
});

test("allOf merges, and a choice of objects is one object that requires what all require", async () => {
  const pay = (kind, key) => object({ kind: { const: kind }, [key]: text }, ["kind", key]);
  const sent = {
    allOf: [ref("Thing"), { required: ["pay"] }],
    properties: {
      pay: { oneOf: [pay("card", "number"), pay("bank", "iban")] },
      size: { anyOf: [whole, text, { type: "null" }] },
      note: { type: ["string", "null"] },
    },
    required: ["note"],
  };
  const { fields, inputs, types, create } = await thing(things(sent, sent), undefined, { Thing });
  expect(having("required", inputs)).toEqual(["pay", "name"]);
  expect(having("nullable", inputs)).toEqual(["size", "note"]);
  expect(create.body.members).toContainEqual({ key: "note", property: "note", required: true });
  expect(fields.size.type).toEqual({
    kind: "union",
    members: [{ kind: "integer" }, { kind: "string" }],
  });
  expect(Object.keys(byProperty(types.ThingPay.fields))).toEqual(["kind", "number", "iban"]);
  expect(having("required", types.ThingPay.fields)).toEqual(["kind"]);
  expect(types.ThingPayKind.values.map(({ value }) => value)).toEqual(["card", "bank"]);
});

test("a base type with a discriminator has the fields of the types that extend it", async () => {
  const Pet = {
    ...object({ kind: text }),
    discriminator: { propertyName: "kind", mapping: { cat: "Cat", lost: "Lost" } },
  };
  const Cat = { allOf: [ref("Pet"), object({ lives: whole })] };
  const { types } = await thing(things(object({ pet: ref("Pet") }), Thing), undefined, {
    Pet,
    Cat,
  });
  expect(Object.keys(byProperty(types.Pet.fields))).toEqual(["kind", "lives"]);
});

test("types may hold themselves, even with no object between", async () => {
  const schemas = {
    Json: { oneOf: [text, list(ref("Json"))] },
    Loop: { allOf: [ref("Loop")] },
    Rule: { oneOf: [object({ not: ref("Rule") }), object({ not: list(ref("Rule")) })] },
  };
  const sent = object({ json: ref("Json"), loop: ref("Loop"), rule: ref("Rule") });
  const { fields } = await thing(things(sent, Thing), undefined, schemas);
  expect(fields.json.type.members[1].kind).toBe("array");
  expect(fields.loop.type).toEqual({ kind: "any" });
  expect(fields.rule.type).toEqual({ kind: "named", name: "Rule" });
});

test("YAML aliases that stand for billions of values are read once each", async () => {
  const levels = Array.from(
    { length: 40 },
    (_, at) =>
      `  - &l${at + 1} {allOf: [*l${at}, *l${at}], required: [a], properties: {a: *l${at}, b: *l${at}}}`,
  );
  const paths = JSON.stringify(things(object({ deep: "HERE" }), Thing)).replaceAll(
    '"HERE"',
    "*l40",
  );
  const { resources } = await readFiles({
    "api.yaml": `openapi: 3.0.0\nx:\n  - &l0 {}\n${levels.join("\n")}\npaths: ${paths}`,
  });
  expect(resources.Thing.inputs[0].type.kind).toBe("named");
});

test("a chain of thousands of types costs only its resource", async () => {
  const chain = (link) =>
    Object.fromEntries(
      Array.from({ length: 5000 }, (_, at) => [`T${at}`, link(ref(`T${(at + 1) % 5000}`))]),
    );
  for (const link of [(next) => object({ next }), (next) => ({ allOf: [next] }), list]) {
    const { reasons } = await read(things(object({ first: ref("T0") }), Thing), chain(link));
    expect(reasons["POST /things"]).toContain("levels deep");
  }
});

test("a form can be sent, and an upload cannot", async () => {
  const paths = { ...things(Thing, Thing), ...things(Thing, Thing, { item: "/files/{id}" }) };
  paths["/things"].post.requestBody = {
    content: { "application/x-www-form-urlencoded": { schema: Thing } },
  };
  paths["/files"].post.requestBody = { content: { "multipart/form-data": {} } };
  const { resources, reasons } = await read(paths);
  expect(resources.Thing.create.body.mediaType).toBe("application/x-www-form-urlencoded");
  expect(reasons["POST /files"]).toContain("multipart/form-data");
});

test("untidy paths and references are understood", async () => {
  const paths = {
    "/things/": { post: operation(Thing, { $ref: "#/components/responses/Made" }) },
    "/things/:id/": { get: operation(undefined, Thing), delete: operation(), put: null },
    "x-note": 1,
  };
  const responses = { Made: json(object({ id: text, pin: text })) };
  const { resources, listing } = await readFiles({ api: document(paths, {}, { responses }) });
  expect(resources.Thing.read).toMatchObject({
    path: "/things/{id}/",
    parameters: { id: "thingId" },
  });
  expect(having("writeOnly", resources.Thing.outputs)).toEqual(["pin"]);
  expect(listing.resources[0]!.read).toBe("GET /things/:id/");
});

test("security schemes become settings, under names that are free", async () => {
  const securitySchemes = {
    basic: { type: "http", scheme: "Basic" },
    jwt: { type: "http", scheme: "bearer" },
    oauth: { type: "oauth2" },
    version: { type: "apiKey", in: "query", name: "v" },
    api_key: { type: "apiKey", in: "header", name: "X-Key" },
  };
  const { api } = await readFiles({ api: document({}, {}, { securitySchemes }) });
  expect(api.package.credentials.map(({ property, key }) => `${property} ${key}`)).toEqual([
    "username undefined",
    "password undefined",
    "token Authorization",
    "version2 v",
    "apiKey X-Key",
  ]);
});
