// Habits of published documents that lead a simple rule astray.
import { expect, test } from "vitest";
import {
  having,
  list,
  object,
  operation,
  read,
  ref,
  text,
  thing,
  things,
  whole,
} from "./support.ts";

const fields = { name: text, slug: text, note: text };
const sent = object(fields);
const shown = object({ id: whole, ...fields });

test.each(["action", "message", "link"])("an envelope may be called %s", async (noun) => {
  const paths = things(object({ [noun]: sent }), object({ [noun]: shown }), {
    item: `/${noun}s/{id}`,
  });
  const [found] = Object.values<any>((await read(paths)).resources);
  expect(found).toMatchObject({ identity: [`${noun}Id`], read: { envelope: [noun] } });
  expect(having("writeOnly", found.inputs)).toEqual([]);
});

test("an object that lives elsewhere is known by its fields, where no schema has a name", async () => {
  const paths = (reply) => ({
    "/orgs/{org}/teams": { post: operation(sent, shown) },
    "/teams/{org}/{slug}": { get: operation(undefined, reply), delete: operation() },
  });
  const { resources } = await read(paths(object({ id: whole, ...fields, members: whole })));
  expect(resources.OrgTeam.identity).toEqual(["org", "slug"]);
  expect((await read(paths(object({ id: whole, name: text, slug: text })))).resources).toEqual({});
});

test("a membership is deleted at its own path, and not at that of the member", async () => {
  const { resources } = await read({
    "/api/teams/{team}/members": {
      post: operation(sent, shown),
      get: operation(undefined, list(shown)),
    },
    "/api/teams/{team}/members/{id}": { delete: operation() },
    "/api/members/{id}": { get: operation(undefined, shown), delete: operation() },
  });
  expect(resources.TeamMember.delete.path).toBe("/api/teams/{team}/members/{id}");
});

test("a POST to an object that answers 201 is not its create, if the collection has one", async () => {
  const paths = things(sent, shown, { item: "/things/{name}" });
  paths["/things/{name}"].post = operation(sent, undefined, { status: 201 });
  expect((await thing(paths)).create.path).toBe("/things");
});

test("a POST of a list in an envelope makes many objects", async () => {
  const paths = things(object({ things: list(sent) }), shown, { edit: null });
  const words = { summary: "Update a thing", description: "Its kind is set when it is created." };
  paths["/things/{id}"].put = operation(sent, shown, words);
  const { reasons, resources } = await read(paths);
  expect(resources).toEqual({});
  expect(reasons["POST /things"]).toBe("It makes many objects at once.");
});

test("the id may be named for the schema, and not the path", async () => {
  const Client = object({ client_id: text, owner_id: text });
  expect((await thing(things(sent, ref("Client")), undefined, { Client })).identity).toEqual([
    "clientId",
  ]);
});

test("a field that the placeholder's description names wins over an id that it does not", async () => {
  const reply = object({ id: whole, digest: text, thing: text });
  const identity = async (item: string, description: string) =>
    (await thing(things(sent, reply, { item, parameter: { ...text, description } }))).identity;
  expect(await identity("/things/{ref}", "The thing's digest or tag")).toEqual(["digest"]);
  expect(await identity("/things/{id}", "Not the digest")).toEqual(["thingId"]);
});

test("a reference to another object takes its id, though the schema has that as read-only", async () => {
  const id = { ...text, readOnly: true };
  const body = object({ id, team: object({ id, type: text }), limits: object({ id, cpu: whole }) });
  const { types, inputs } = await thing(things(body, body));
  const keys = (all) => all.map(({ key }) => key);
  expect([inputs, types.ThingTeam.fields, types.ThingLimits.fields].map(keys)).toEqual([
    ["team", "limits"],
    ["id", "type"],
    ["cpu"],
  ]);
});

test("the config makes an input of a field that is wrongly read-only", async () => {
  const body = object({ id: { ...text, readOnly: true }, kind: { ...text, readOnly: true } });
  const { inputs, create } = await thing(things(body, body), {
    fields: { kind: { required: true } },
  });
  expect(inputs).toMatchObject([{ key: "kind", required: true }]);
  expect(create.body.members).toMatchObject([{ key: "kind" }]);
});

test("an update has the create's envelope, though an option stands beside it", async () => {
  const edit = object({ thing: sent, notify: { type: "boolean" } });
  const { inputs, update } = await thing(
    things(object({ thing: sent }), object({ thing: shown }), { edit }),
  );
  expect(update.body.envelope).toEqual(["thing"]);
  expect(having("replaceOnChanges", inputs)).toEqual([]);
});

test("objects and maps that are named for secrets are secret as a whole", async () => {
  const map = { type: "object", additionalProperties: text };
  const body = object({
    secrets: object({ chat: text }),
    credentials: list(object({ login: text, code: text })),
    secure_settings: map,
    auth_info: map,
    mail: { ...map, description: "The host, the user and the password." },
    labels: map,
    secret_ref: object({ name: text }),
    auth_mode: text,
    preshared_key: text,
    tsig_key: text,
  });
  const { inputs } = await thing(things(body, shown));
  expect(inputs.filter(({ secret }) => !secret).map(({ key }) => key)).toEqual([
    "labels",
    "secret_ref",
    "auth_mode",
  ]);
});

test("the free-form settings of what calls another service are secret", async () => {
  const body = object({ config: { type: "object" }, labels: { type: "object" } });
  const names = ["Webhook", "DataSource", "Chart"];
  const paths = names.map((name) => things(body, shown, { item: `/${name}s/{id}` }));
  const { resources } = await read(Object.assign({}, ...paths));
  const secrets = names.map((name) => having("secret", resources[name].inputs));
  expect(secrets).toEqual([["config"], ["config"], []]);
  const named = await thing(things(body, ref("LoginProvider")), undefined, {
    LoginProvider: shown,
  });
  expect(having("secret", named.inputs)).toEqual(["config"]);
});

test("the value of an API key is secret, whoever chooses it", async () => {
  const of = (key: string, item: string) =>
    things(object({ [key]: text }), object({ id: whole, [key]: text }), { item });
  const { resources } = await read({
    ...of("value", "/keys/{id}"),
    ...of("key", "/api_keys/{id}"),
    ...of("value", "/ssh_keys/{id}"),
  });
  const secrets = ["Key", "ApiKey", "SshKey"].map((name) =>
    having("secret", resources[name].inputs),
  );
  expect(secrets).toEqual([["value"], ["key"], []]);
});

test("the private members of a JSON Web Key are secret", async () => {
  const key = object({ kty: text, n: text, d: text, k: text });
  const { inputs, types } = await thing(
    things(key, object({ id: whole, key, box: object({ d: text }) })),
  );
  const secrets = [inputs, types.ThingKeyResponse.fields, types.ThingBoxResponse.fields];
  expect(secrets.map((all) => having("secret", all))).toEqual([["d", "k"], ["d", "k"], []]);
});
