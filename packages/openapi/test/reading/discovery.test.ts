import { expect, test } from "vitest";
import {
  byProperty,
  list,
  object,
  operation,
  query,
  read,
  ref,
  text,
  thing,
  things,
  whole,
} from "./support.ts";

const sent = object({ name: text });
const shown = object({ id: text, name: text });
const get = operation(undefined, shown);

test("resources are found under parents, made by PUT, and as singletons", async () => {
  const { listing, resources } = await read({
    ...things(sent, shown, { item: "/api/v2/policies/{id}/dns_rules/{rule}" }),
    ...things(sent, shown, { item: "/providers/{id}" }),
    "/buckets/{bucket_name}": { put: operation(sent, shown), get, delete: operation() },
    "/users/{user}/settings": { patch: operation(sent), get: operation(undefined, sent) },
  });
  expect(listing.skipped).toEqual([]);
  expect(listing.resources.map(({ token, create }) => `${token} ${create}`)).toEqual([
    "shop:index:Bucket PUT /buckets/{bucket_name}",
    "shop:index:PolicyDnsRule POST /api/v2/policies/{id}/dns_rules",
    "shop:index:ProviderResource POST /providers",
    "shop:index:UserSettings PATCH /users/{user}/settings",
  ]);
  expect(resources.PolicyDnsRule.identity).toEqual(["policyId", "dnsRuleId"]);
  expect(resources.Bucket).toMatchObject({
    guard: "read",
    inputs: [{ property: "bucketName", replaceOnChanges: true, readFrom: ["name"] }],
    create: { body: { members: [{ key: "name", property: "bucketName" }] } },
  });
  expect(resources.UserSettings).toMatchObject({ singleton: true, identity: ["user"] });
  expect(resources.UserSettings.guard).toBeUndefined();
});

test("each write that makes no resource has a reason", async () => {
  const paths = {
    ...things(sent, shown),
    ...things(sent, shown, { item: "/olds/{id}" }),
    "/things/{id}/start": { post: operation() },
    "/logs": { post: operation(sent, shown) },
    "/logs/{id}": { get },
    "/peers/{id}": {
      put: operation(sent, shown, { summary: "Update a peer" }),
      get,
      delete: operation(),
    },
  };
  paths["/olds"].post.deprecated = true;
  paths["/things"].put = operation(list(sent));
  paths["/things/{id}"].put = operation(sent, shown);
  const { reasons, resources } = await read(paths);
  expect(Object.keys(resources)).toEqual(["Thing"]);
  const saying = (words) => expect.stringContaining(words);
  expect(reasons).toEqual({
    "POST /logs": saying("No DELETE"),
    "POST /olds": saying("deprecated"),
    "PATCH /olds/{id}": saying("goes with POST /olds"),
    "DELETE /olds/{id}": saying("goes with POST /olds"),
    "PUT /peers/{id}": saying("no operation creates"),
    "DELETE /peers/{id}": saying("creates what it deletes"),
    "PUT /things": saying("many objects"),
    "PUT /things/{id}": saying("Thing uses another operation"),
    "POST /things/{id}/start": saying("action"),
  });
});

test("an object may live at another path than the one that makes it", async () => {
  const Repo = object({ id: whole, name: text, owner: object({ id: whole, login: text }) });
  const paths = {
    "/orgs/{org}/repos": { post: operation(sent, ref("Repo")) },
    "/repos/{owner}/{repo}": { get: operation(undefined, ref("Repo")), delete: operation() },
  };
  const guessed = (await read(paths, { Repo })).resources.OrgRepo;
  expect(guessed.read.parameters).toEqual({ owner: "ownerLogin", repo: "name" });
  expect(byProperty(guessed.outputs).ownerLogin.readFrom).toEqual(["owner", "login"]);
  const given = { create: "POST /orgs/{org}/repos", parameters: { owner: "org" } };
  expect((await thing(paths, given, { Repo })).identity).toEqual(["org", "name"]);
});

test("an object with no GET of its own is read from the list", async () => {
  const { read: byList, fields } = await thing({
    "/things": {
      get: operation(undefined, object({ total: whole, things: list(sent) }), {
        parameters: [query("page")],
      }),
    },
    "/things/{thingname}": { put: operation(object({ password: text })), delete: operation() },
  });
  expect(byList.paging).toEqual({
    items: ["things"],
    next: { style: "page", key: "page", first: 1 },
  });
  expect(fields.thingname.readFrom).toEqual(["name"]);
});

test.each([
  ["{thing_id}", text, { id: whole, name: text }, "thingId"],
  ["{thing}", text, { id: whole, name: text }, "name"],
  ["{thing}", text, { id: text, name: text }, "thingId"],
  ["{thing}", { ...text, description: "The slug of the thing" }, { id: text, slug: text }, "slug"],
  ["{index}", whole, { id: whole, number: whole }, "number"],
  ["{id}", { ...text, format: "uuid" }, { id: whole, uuid: text }, "uuid"],
  ["{id}", text, { thing_id: text, project_id: text }, "thingId"],
  ["{name}", text, { id: whole, rule_name: text }, "ruleName"],
  ["{api_key_or_uid}", text, { api_key: text, uid: text }, "uid"],
  ["{address}", { ...text, example: "10.0.0.1" }, { ip: { ...text, example: "10.0.0.1" } }, "ip"],
])("%s is filled from the right field (%#)", async (placeholder, parameter, fields, property) => {
  const paths = things(object({ size: whole }), object(fields), {
    item: `/things/${placeholder}`,
    parameter,
  });
  expect((await thing(paths)).identity).toEqual([property]);
});

test.each([
  ["its description", { description: "Thing ID" }, {}, {}, "id"],
  ["its example", { example: "th_1" }, {}, { example: "th_1" }, "id"],
  ["the other's being one of a few", {}, { enum: ["a", "b"] }, {}, "id"],
  ["nothing", {}, {}, {}, "thing_id"],
])("the service's id wins over a field that is named for the path by %s", async (...row) => {
  const [, id, namesake, parameter, key] = row;
  const fields = { thing_id: { ...text, ...namesake } };
  const paths = things(object(fields), object({ id: { ...text, ...id }, ...fields }), {
    item: "/things/{thingId}",
    parameter: { ...text, ...parameter },
  });
  const found = await thing(paths);
  expect(found.fields[found.identity[0]].key).toBe(key);
});

test("an id that is secret, or is nowhere, is refused", async () => {
  const { reasons } = await read({
    ...things(sent, object({ id: text, token: text }), { item: "/sessions/{token}" }),
    ...things(object({ size: whole }), object({ project_id: text })),
  });
  expect(reasons["POST /sessions"]).toContain('"token", which is secret');
  expect(reasons["POST /things"]).toContain("No field fills {id}");
});

test("the id may come only in Location, or under another name", async () => {
  const located = things(sent, sent, { item: "/things/{thingId}" });
  located["/things"].post.responses = { 201: { headers: { Location: {} } } };
  expect((await thing(located)).outputs).toMatchObject([{ property: "thingId", required: true }]);
  const renamed = await thing(things(sent, shown, { made: object({ resource_id: text }) }));
  expect(renamed.create.ids).toEqual({ thingId: ["resource_id"] });
});

test("a create that may answer with an old object is guarded by the list", async () => {
  const paths = things(sent, shown);
  paths["/things"].get = operation(undefined, list(shown));
  expect((await thing(paths)).guard).toBe("glance");
  paths["/things"].post = operation(sent, shown);
  expect((await thing(paths)).guard).toBe("list");
});

test("envelopes come off, and what is shown once beside one is kept", async () => {
  const fields = { name: text, thing: text };
  const inner = object({ id: whole, ...fields });
  const made = object({ thing: inner, root_password: text, meta: object({ page: whole }) });
  const found = await thing(
    things(object({ data: object(fields) }), object({ thing: inner }), { made }),
  );
  expect(found.create).toMatchObject({ envelope: ["thing"], body: { envelope: ["data"] } });
  expect(found.read.envelope).toEqual(["thing"]);
  expect(found.outputs).toMatchObject([
    { property: "thingId" },
    { property: "rootPassword", secret: true, writeOnly: true, besideEnvelope: true },
  ]);
  const spec = object({ spec: sent });
  expect(
    (await thing(things(spec, object({ id: text, spec: sent })))).read.envelope,
  ).toBeUndefined();
});

test("a 202 is polled at its task, whose id is not taken for the object's", async () => {
  const paths = things(sent, shown);
  paths["/things"].post = operation(sent, ref("Job"), { status: 202 });
  paths["/things/{id}"].delete = operation(undefined, object({ job_id: text }), { status: 202 });
  paths["/jobs/{job}"] = { get: operation(undefined, ref("Job")) };
  const Job = object({
    id: text,
    thing_id: text,
    state: { enum: ["RUNNING", "DONE", "ERROR"] },
    error: text,
  });
  const { create, update, delete: remove } = await thing(paths, undefined, { Job });
  expect(create).toMatchObject({
    ignoreReply: true,
    ids: { thingId: ["thing_id"] },
    poll: {
      path: "/jobs/{job}",
      parameters: { job: ["id"] },
      status: ["state"],
      reason: ["error"],
    },
  });
  expect([create.poll.success[0], create.poll.failure[0]]).toEqual(["DONE", "ERROR"]);
  expect(remove.poll.parameters).toEqual({ job: ["job_id"] });
  expect(update.poll).toBeUndefined();
});

test.each([
  [
    [query("page", { ...whole, default: 0 }), query("per_page")],
    {},
    { style: "page", key: "page", first: 0 },
  ],
  [[query("offset"), query("limit")], { next: text }, { style: "offset", key: "offset" }],
  [
    [query("page_token", text)],
    { next_page_token: text },
    { style: "cursor", key: "page_token", from: ["next_page_token"] },
  ],
  [[query("from")], { next: whole }, { style: "cursor", key: "from", from: ["next"] }],
  [[], { links: object({ next: text }) }, { style: "url", from: ["links", "next"] }],
])("a list is a function that pages (%#)", async (parameters, more, next) => {
  const reply = object({ results: list(shown), ...more });
  const { functions } = await read({
    "/shelves/{shelf_id}/things": {
      get: operation(undefined, reply, { parameters: [...parameters, query("min_size")] }),
    },
  });
  const { call, inputs, outputs } = functions.getShelfThings;
  expect(call.paging).toEqual({ items: ["results"], next });
  expect([...inputs, ...outputs].map(({ property }) => property)).toEqual([
    "shelfId",
    "minSize",
    "items",
  ]);
});

test("a GET that reads a resource, or gives no JSON, is no function", async () => {
  const { functions } = await read({
    ...things(sent, shown),
    "/me": { get },
    "/ping": { get: operation() },
  });
  expect(Object.keys(functions)).toEqual(["getMe"]);
});

test("a function keeps what stands beside a list that has no pages", async () => {
  const { functions } = await read({
    "/usage": { get: operation(undefined, object({ unit: text, values: list(whole) })) },
  });
  expect(Object.keys(byProperty(functions.getUsage.outputs))).toEqual(["unit", "values"]);
});
