import { load } from "js-yaml";
import { expect, test } from "vitest";
import { CONFIG } from "../../src/config/json-schema.ts";
import { printConfig } from "../../src/index.ts";
import {
  byProperty,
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

const sent = object({
  name: text,
  size: whole,
  tag_list: list(text),
  auth: object({ pin: text }),
  note: text,
});
const shown = object({ id: text, name: text, code: text, extra: object({ note: text }) });
const paths = {
  ...things(sent, shown),
  ...things(sent, shown, { item: "/boxes/{id}" }),
  "/me": { get: operation(undefined, shown) },
};

test("config.schema.json is current", async () => {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Config for corbel openapi",
    ...CONFIG,
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    "../../config.schema.json",
  );
});

test("the config corrects each guess", async () => {
  const found = await thing(paths, {
    id: "code",
    guard: false,
    gone: [410, { field: "error.code", equals: "missing" }],
    poll: { operation: "GET /work/{n}", parameters: { n: "work.n" }, success: ["ok"] },
    fields: {
      name: { name: "title", updateAs: "label", required: true },
      size: { replaceOnChanges: true, type: "number" },
      tagList: { unordered: true },
      "auth.pin": { secret: true },
      note: { readFrom: "extra.note" },
      extra: { omit: true },
    },
  });
  expect(found).toMatchObject({
    identity: ["code"],
    gone: [{ status: 410 }, { field: ["error", "code"], equals: "missing" }],
    create: { poll: { path: "/work/{n}", parameters: { n: ["work", "n"] }, success: ["ok"] } },
    fields: {
      title: { key: "name", required: true },
      size: { replaceOnChanges: true, type: { kind: "number" } },
      tagList: { type: { unordered: true } },
      note: { readFrom: ["extra", "note"] },
    },
  });
  expect(found.create.statuses).toBeUndefined();
  expect(found.update.body.members.map(({ key }) => key)).toEqual([
    "tag_list",
    "auth",
    "note",
    "label",
  ]);
  expect(having("secret", found.types.ThingAuth.fields)).toEqual(["pin"]);
  expect(Object.keys(byProperty(found.outputs))).toEqual(["code", "thingId"]);
});

test("an entry renames the resource with its create, and include and exclude choose among the rest", async () => {
  const tokens = async (config) => {
    const { resources, functions } = (await read(paths, {}, config)).listing;
    return [...resources, ...functions].map(({ token }) => token.slice(5));
  };
  const resources = { "store:Crate": { create: "POST /boxes" } };
  expect(await tokens({ resources })).toEqual(["index:Thing", "store:Crate", "index:getMe"]);
  expect(await tokens({ resources, include: [] })).toEqual(["store:Crate"]);
  expect(await tokens({ include: ["POST /b*", "getM*"] })).toEqual(["index:Box", "index:getMe"]);
  expect(await tokens({ exclude: ["Box"], functions: false })).toEqual(["index:Thing"]);
  expect((await read(paths, {}, { exclude: ["Bx"] })).warnings).toMatchObject([
    { code: "openapi/unused-pattern", path: ["exclude", 0] },
  ]);
});

test("a slip in include is told the name that it is near", async () => {
  const { warnings } = await read(paths, {}, { include: ["Thing", "Thnig", "POST /thing"] });
  expect(warnings.map(({ hint }) => hint)).toEqual([
    'Did you mean "Thing"?',
    'Did you mean "POST /things"?',
  ]);
});

test("a pinned config changes nothing, and keeps its names when the document grows", async () => {
  const before = await read(paths, {}, { resources: { Thing: { id: "code" } } });
  const pinned = load(printConfig(before.pinned)) as object;
  const same = await read(paths, {}, pinned);
  expect([same.resources, same.functions, same.types]).toEqual([
    before.resources,
    before.functions,
    before.types,
  ]);

  const grown = { ...paths, ...things(sent, shown, { item: "/api/boxes/{id}" }) };
  expect((await read(grown)).resources.Box.create.path).toBe("/api/boxes");
  expect((await read(grown, {}, pinned)).resources).toMatchObject(before.resources);
});

test("a pinned config keeps the names of types and ids, and the field that makes an id", async () => {
  const version = (name, more = {}, others = {}) => {
    const fields = { address: ref(name), mode: { enum: ["on", "off"] }, ...more };
    const item = "/things/{thing_id}";
    return [
      { ...things(object(fields), object({ id: text, ...fields }), { item }), ...others },
      { [name]: object({ geo: object({ lat: whole }) }) },
    ] as const;
  };
  const before = await read(...version("Address"));
  const pinned = load(printConfig(before.pinned)) as object;
  const addresses = things(sent, shown, { item: "/addresses/{id}" });
  const next = version("PostalAddress", { thing_id: text }, addresses);
  expect((await read(...next)).types).not.toHaveProperty("Address");

  const after = await read(...next, pinned);
  expect(after.types).toMatchObject(before.types);
  expect(after.resources.Thing.identity).toEqual(["thingId"]);
  expect(after.resources.Thing.outputs).toEqual(before.resources.Thing.outputs);
  expect(Object.keys(after.resources)).toEqual(["Thing", "AddressResource"]);
  expect(after.warnings).toEqual([]);

  const { warnings } = await read(paths, {}, { types: before.pinned.types });
  expect(warnings.map(({ path }) => `${path}`)).toContain("types,Address");
});

const ofThing = (Thing) => ({ resources: { Thing } });

test.each([
  [{ version: 1 }, "invalid-config", "version", "such as 1.0.0"],
  [{ name: undefined }, "invalid-config", "", '"name"'],
  [{ types: { ThingArgs: "Thing.auth" } }, "invalid-config", "types,ThingArgs", "a name"],
  [{ resource: {} }, "unknown-key", "resource", '"resources"'],
  [{ resources: { "a b": {} } }, "invalid-config", "resources,a b", "a name"],
  [{ resources: { Thnig: null } }, "no-match", "resources,Thnig", '"Thing"'],
  [
    { resources: { Provider: { create: "POST /things" } } },
    "unusable-member",
    "resources,Provider",
    "reserves",
  ],
  [{ functions: { getMe: { paging: {} } } }, "unusable-member", "functions,getMe", "no list"],
  [{ hooks: { "POST /things": "code" } }, "invalid-config", "hooks,POST /things", "TypeScript"],
  [{ hooks: { "POST /thing": () => {} } }, "no-match", "hooks,POST /thing", '"POST /things"'],
  [
    { poll: { operation: "GET /jobs/{a}", parameters: { b: "c" } } },
    "no-match",
    "poll,parameters,b",
    "placeholder",
  ],
  [
    ofThing({ read: "GET /things/{key}" }),
    "no-match",
    "resources,Thing,read",
    '"GET /things/{id}"',
  ],
  [ofThing({ id: "cdoe" }), "no-match", "resources,Thing,id", '"code"'],
  [
    ofThing({ parameters: { key: "code" } }),
    "no-match",
    "resources,Thing,parameters,key",
    "placeholder",
  ],
  [ofThing({ envelope: "data" }), "no-match", "resources,Thing,envelope", "GET /things/{id}"],
  [
    ofThing({ fields: { "auth.pim": {} } }),
    "no-match",
    "resources,Thing,fields,auth.pim",
    '"auth.pin"',
  ],
  [
    ofThing({ fields: { note: { readFrom: "extar.note" } } }),
    "no-match",
    "resources,Thing,fields,note,readFrom",
    '"extra"',
  ],
  [
    ofThing({ fields: { name: { unordered: true } } }),
    "invalid-config",
    "resources,Thing,fields,name,unordered",
    "list",
  ],
  [
    ofThing({ fields: { name: { name: "id" } } }),
    "invalid-config",
    "resources,Thing,fields,name,name",
    "reserve",
  ],
  [ofThing({ fields: { id: { secret: true } } }), "unusable-member", "resources,Thing", "secret"],
])("a mistake in the config is reported at its place (%#)", async (config, code, path, words) => {
  const { diagnostics } = await read(paths, {}, config).catch((error) => error);
  expect(diagnostics.map((one) => `${one.code} ${one.path}`)).toEqual([`openapi/${code} ${path}`]);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toContain(words);
});
