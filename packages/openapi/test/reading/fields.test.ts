import { bindPackage } from "@corbel/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { apiSchema } from "../../src/runtime.ts";
import {
  byProperty,
  having,
  list,
  object,
  read,
  ref,
  text,
  thing,
  things,
  whole,
} from "./support.ts";

const keysOf = ({ body }) => body.members.map(({ key }) => key);

test("what the update does not take replaces, at any depth", async () => {
  const sent = object({ name: text, region: text, disk: object({ size: whole, kind: text }) });
  const edit = object({ new_name: text, paused: text, id: text, disk: object({ size: whole }) });
  const { inputs, create, update, types } = await thing(
    things(sent, object({ id: text, name: text }), { edit }),
  );
  expect(having("replaceOnChanges", inputs)).toEqual(["region"]);
  expect(keysOf(create)).toEqual(["name", "region", "disk"]);
  expect(update.body.members.map(({ key, property }) => `${key}=${property}`)).toEqual([
    "paused=paused",
    "id=thingId",
    "disk=disk",
    "new_name=name",
  ]);
  expect(having("createOnly", types.ThingDisk.fields)).toEqual(["kind"]);
  expect(having("replaceOnChanges", types.ThingDisk.fields)).toEqual(["kind"]);
});

test("an input is found in the reply under another name or type, or else is write-only", async () => {
  const owner = object({ id: whole, login: text });
  const sent = object({
    owner: text,
    site: whole,
    status: text,
    project_id: whole,
    label_ids: list(whole),
    groups: list(whole),
    thing_name: text,
    seed: text,
    login: object({ user: text, pin: whole }),
  });
  const shown = object({
    id: text,
    owner,
    site: owner,
    status: object({ value: text, label: text }),
    project: owner,
    labels: list(owner),
    groups: list(owner),
    name: text,
    login: object({ user: text }),
  });
  const { inputs, outputs, types } = await thing(things(sent, shown));
  expect(inputs.flatMap(({ readFrom }) => readFrom?.join(".") ?? [])).toEqual([
    "owner.login",
    "site.id",
    "status.value",
    "project.id",
    "labels.*.id",
    "groups.*.id",
    "name",
  ]);
  expect(having("writeOnly", [...inputs, ...types.ThingLogin.fields])).toEqual(["seed", "pin"]);
  expect(Object.keys(byProperty(outputs))).toEqual([
    "thingId",
    "ownerDetails",
    "siteDetails",
    "project",
    "labels",
    "groupsDetails",
  ]);
});

test("secrets are known by their marks and their names, in inputs, outputs and types", async () => {
  const secrets = [
    "adminPassword",
    "api_key",
    "client_secret",
    "TOKEN",
    "private-key-pem",
    "authorization_header",
  ];
  const others = [
    "token_type",
    "secret_id",
    "public_key",
    "next_page_token",
    "total_tokens",
    "key",
    "bypass",
    "secret_name",
  ];
  const named = object(Object.fromEntries([...secrets, ...others].map((key) => [key, text])));
  const sent = object({
    a: { ...text, writeOnly: true },
    b: { ...text, format: "password" },
    tokens: list(text),
    credentials: { type: "object" },
    has_password: { type: "boolean" },
    nested: named,
  });
  const { inputs, types } = await thing(things(sent, object({ id: text, other: named })));
  expect(having("secret", inputs)).toEqual(["a", "b", "tokens", "credentials"]);
  for (const { fields } of [types.ThingNested, types.ThingOtherResponse]) {
    expect(fields.filter(({ secret }) => secret).map(({ key }) => key)).toEqual(secrets);
  }
});

test("codes, keys and addresses with a password in them are secret", async () => {
  const fields = object({
    id: whole,
    recovery_codes: list(text),
    sentry_dsn: text,
    uri: { ...text, example: "postgres://admin:pw@db.example.test/app" },
    secret_access_key_b64: text,
    token_plaintext: text,
    hmac_key: text,
    home: { ...text, example: "https://example.test:8080/@me" },
    country_code: text,
  });
  const { outputs } = await thing(things(object({ name: text }), fields));
  expect(outputs.filter((one) => !one.secret).map((one) => one.key)).toEqual([
    "id",
    "home",
    "country_code",
  ]);
  const { types } = await thing(things(object({ credentials: object({ key: text }) }), fields));
  expect(having("secret", types.ThingCredentials.fields)).toEqual(["key"]);
});

test("the key that a service makes for a key is secret, and the one that a user gives is not", async () => {
  const shown = object({ id: text, key: text });
  const { resources } = await read({
    ...things(object({ name: text }), shown, { item: "/keys/{id}" }),
    ...things(object({ key: text }), shown, { item: "/deploy_keys/{id}" }),
  });
  expect(having("secret", resources.Key.outputs)).toEqual(["key"]);
  expect(having("secret", resources.DeployKey.inputs)).toEqual([]);
});

test("reserved and clashing names give way, and keys stay as they are", async () => {
  const keys = [
    "id",
    "urn",
    "provider",
    "version",
    "pulumi",
    "thing_id",
    "a_b",
    "aB",
    "+1",
    "2fa",
    "名前",
    "__proto__",
  ];
  const sent = object(Object.fromEntries(keys.map((key) => [key, text])));
  const { inputs, create } = await thing(things(sent, sent));
  expect(inputs.map(({ property }) => property)).toEqual([
    "thingId2",
    "thingUrn",
    "thingProvider",
    "thingVersion",
    "thingPulumi",
    "thingId",
    "aB",
    "thingAB",
    "plus1",
    "field2fa",
    "field",
    "proto",
  ]);
  expect(keysOf(create)).toEqual(keys);
});

test("only inputs have enums, and a type yields its name to a resource", async () => {
  const Colour = { enum: ["red", "RED", "", "-x", "1"] };
  const sent = object({ colour: ref("Colour"), part: ref("Thing") });
  const shown = object({ id: text, tint: ref("Colour"), twin: ref("Thing") });
  const { fields, types } = await thing(things(sent, shown), undefined, {
    Colour,
    Thing: object({ a: text }),
  });
  expect(types.Colour.values.map(({ name }) => name)).toEqual([
    "Red",
    "ValueRed",
    "ValueEmpty",
    "MinusX",
    "Value1",
  ]);
  expect(fields.tint.type).toEqual({ kind: "string" });
  expect([fields.part.type.name, fields.twin.type.name]).toEqual(["ThingSpec", "ThingResponse"]);
});

test("whatever a document holds, the schema that it gives is valid, and pinning changes nothing", async () => {
  const name = fc.constantFrom(
    "id",
    "name",
    "a_b",
    "aB",
    "",
    "$ref",
    "__proto__",
    "pulumi",
    "token",
    "data",
    "thing",
    "é",
    "7",
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom<unknown>(
        text,
        whole,
        {},
        true,
        null,
        ref("A"),
        ref("B"),
        { type: "nope" },
        { type: ["array", "null"] },
      ),
      fc.record({ enum: fc.array(fc.oneof(name, fc.constantFrom(1, 1.5, null, true))) }),
      fc.record({
        properties: fc.dictionary(name, tie("schema"), { maxKeys: 5 }),
        required: fc.array(name),
      }),
      fc.record(
        { items: tie("schema"), additionalProperties: tie("schema") },
        { requiredKeys: [] },
      ),
      fc.dictionary(
        fc.constantFrom("allOf", "oneOf", "anyOf"),
        fc.array(tie("schema"), { maxLength: 3 }),
      ),
    ),
  }));
  let made = 0;
  await fc.assert(
    fc.asyncProperty(schema, schema, schema, schema, async (sent, shown, A, B) => {
      const paths = things(sent, { allOf: [object({ id: text }), shown] }, { edit: B });
      paths["/other"] = {
        get: { responses: { 200: { content: { "application/json": { schema: shown } } } } },
      };
      const { api, resources, types, pinned } = await read(paths, { A, B });
      if (resources.Thing) made++;
      const again = await read(paths, { A, B }, pinned);
      expect([again.resources, again.types]).toEqual([resources, types]);
      expect(bindPackage(apiSchema(api)).diagnostics).toEqual([]);
    }),
  );
  expect(made).toBeGreaterThan(50);
});

test("an id that a schema requires for the sake of replies need not be given", async () => {
  const Thing = object({ id: text, name: text }, ["id", "name"]);
  const { inputs, create } = await thing(things(ref("Thing"), ref("Thing")), undefined, { Thing });
  expect([having("required", inputs), having("required", create.body.members)]).toEqual([
    ["name"],
    ["name"],
  ]);
});
