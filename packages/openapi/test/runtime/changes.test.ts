import { describe, expect, test } from "vitest";
import { field, listOf, named, numbered, operation, serve, THING } from "./support.ts";

const types = {
  Limits: {
    kind: "object",
    fields: [
      field("maxSize", "integer"),
      field("burst", "boolean", { default: true }),
      field("token", "string", { secret: true }),
      field("inner", named("Limits")),
    ],
  },
  Mode: { kind: "enum", values: [{ value: "fast" }, { value: "slow" }] },
  Owner: {
    kind: "object",
    fields: [
      field("login", "string", { required: true }),
      field("pin", "string", { secret: true }),
    ],
  },
};
const limits = field("limits", named("Limits"));

/** A service that stores what `change` makes of each body. */
function storing({ habit, usual }, change) {
  habit((seen) => (seen.body ? usual({ ...seen, body: change(seen.body) }) : undefined));
}

describe("drift", () => {
  test("is never in what the user did not set, nor in what the document omits", async () => {
    const served = await serve(numbered([field("note"), field("mode", named("Mode")), limits]), {
      types,
    });
    const inputs = { name: "a", limits: { inner: { maxSize: 1 } } };
    await served.thing.up(inputs);
    const filled = { burst: true, novel: 1, inner: { max_size: 1, burst: false } };
    const theirs = { id: 1, name: "a", note: "Theirs", mode: "newer", novel: 1, limits: filled };
    served.objects.set("/things/1", theirs);
    expect(await served.drift(inputs)).toBe("none");
    expect(served.thing.stored.outputs).toMatchObject({ note: "Theirs", mode: "newer" });
    filled.inner.max_size = 2;
    expect(await served.drift(inputs)).toBe("update limits.inner.maxSize");
  });

  test("is not in how the service respells, sorts or leaves out what it was sent", async () => {
    const fields = [
      field("color"),
      field("tags", listOf("string")),
      field("open", "boolean"),
      field("seed"),
    ];
    const served = await serve(numbered(fields));
    storing(served, ({ name, tags }) => ({ name, color: "ff0000", tags: tags.toSorted() }));
    const inputs = { name: "a", color: "#F00", tags: ["b", "a"], open: false, seed: "x" };
    await served.thing.up(inputs);
    expect([await served.drift(inputs), await served.drift(inputs)]).toEqual(["none", "none"]);
    Object.assign(served.objects.get("/things/1"), { color: undefined, open: true });
    expect(await served.drift(inputs)).toBe("update color open");
  });

  test("is not in a spelling that the data knows of, even after an import", async () => {
    const served = await serve(
      numbered([
        field("color", "string", { compare: { ignoreCase: true, ignorePrefix: "#" } }),
        field("due", "string", { compare: { time: true } }),
        field("tags", listOf("string", { unordered: true }), { compare: { ignoreCase: true } }),
      ]),
    );
    storing(served, ({ name }) => ({
      name,
      color: "ff0000",
      due: "2030-01-01T00:00:00Z",
      tags: ["a", "b"],
    }));
    const inputs = {
      name: "a",
      color: "#FF0000",
      due: "2030-01-01T02:00:00+02:00",
      tags: ["B", "a"],
    };
    await served.provider.lifeCycle(THING, inputs);
  });

  test("is found in a field that is read back under another name or type", async () => {
    const served = await serve(
      numbered([
        field("value", "string", { readFrom: ["data"] }),
        field("labels", listOf("integer"), { readFrom: ["labels", "*", "id"] }),
        field("site", "integer", { readFrom: ["site", "id"] }),
        field("port", "integer"),
      ]),
    );
    storing(served, ({ name, value, labels, site, port }) => ({
      ...{ name, data: value, site: { id: site }, port: `${port}` },
      labels: labels.map((id) => ({ id, name: "Bug" })),
    }));
    const inputs = { name: "a", value: "v", labels: [3, 4], site: 5, port: 80 };
    await served.provider.lifeCycle(THING, inputs);
    await served.thing.up(inputs);
    Object.assign(served.objects.get("/things/2"), {
      data: "w",
      labels: [{ id: 3 }],
      site: null,
      port: "81",
    });
    expect(await served.drift(inputs)).toBe("update labels.1 port site value");
  });
});

describe("secrets", () => {
  test.each([undefined, null, "", "********", "sk-****9f"])(
    "that read as %j survive",
    async (mask) => {
      const password = field("password", "string", { secret: true });
      const outputs = [field("apiKey", "string", { secret: true }), field("owner", named("Owner"))];
      const served = await serve(numbered([password, limits], { outputs }), { types });
      served.habit((seen) => {
        const isNew = seen.line.startsWith("POST");
        const [api_key, pin] = isNew ? ["shown-once", "pin-shown-once"] : [mask, mask];
        const hidden = {
          api_key,
          password: mask,
          limits: { token: mask },
          owner: { login: "o", pin },
        };
        return [isNew ? 201 : 200, { ...served.usual(seen)[1], ...hidden }];
      });
      const inputs = { name: "a", password: "my-password", limits: { token: "my-token" } };
      await served.thing.up(inputs);
      await served.thing.up({ ...inputs, name: "b" });
      expect(await served.drift({ ...inputs, name: "b" })).toBe("none");
      const { outputs: state, secrets } = await served.thing.refresh();
      expect(state).toMatchObject({
        ...inputs,
        name: "b",
        apiKey: "shown-once",
        owner: { pin: "pin-shown-once" },
      });
      expect(secrets.sort()).toEqual(["apiKey", "limits.token", "owner.pin", "password"]);
    },
  );

  test("are taken from beside an envelope, and again from an update that makes new ones", async () => {
    const outputs = [
      field("rootPassword", "string", { secret: true, writeOnly: true, besideEnvelope: true }),
    ];
    const resource = numbered([], { outputs });
    for (const name of ["create", "read", "update"]) resource[name].envelope = ["thing"];
    resource.create.body.envelope = resource.update.body.envelope = ["thing"];
    const { thing, habit, usual } = await serve(resource);
    habit((seen) => {
      const [status, object] = usual({ ...seen, body: seen.body.thing }) as any;
      return [status, { thing: object, root_password: seen.body && `for-${object.name}` }];
    });
    expect((await thing.up({ name: "a" })).outputs.rootPassword).toBe("for-a");
    await thing.up({ name: "b" });
    expect((await thing.refresh()).outputs).toEqual({
      thingId: 1,
      name: "b",
      rootPassword: "for-b",
    });
  });
});

describe("an update", () => {
  const zone = field("zone", "string", { replaceOnChanges: true });
  const split = () =>
    numbered([zone, field("wiki", "boolean"), field("note")], {
      create: operation("POST /things", ["name", "zone", "note"]),
      update: operation("PATCH /things/{thingId}", ["name", "wiki", "note"]),
    });

  test("follows the create at once, if a field is set that only it takes", async () => {
    const { thing, provider, writes, requests } = await serve(split());
    await thing.up({ name: "a", zone: "z" });
    await provider.resource(THING).up({ name: "b", zone: "z", wiki: false });
    expect(writes()).toEqual(["POST /things", "POST /things", "PATCH /things/2"]);
    const bodies = requests.map(({ body }) => body).filter(Boolean);
    expect(bodies.slice(1)).toEqual([
      { name: "b", zone: "z" },
      { name: "b", wiki: false },
    ]);
  });

  test("that fails there leaves the object recorded, and the next run finishes it", async () => {
    const { thing, habit, objects } = await serve(split());
    habit(({ line }) => (line.startsWith("PATCH") ? [422, "Later."] : undefined));
    await expect(thing.up({ name: "a", wiki: true })).rejects.toThrow("Later.");
    habit(undefined);
    expect((await thing.up({ name: "a", wiki: true })).action).toBe("update");
    expect([...objects.values()]).toEqual([{ id: 1, name: "a", wiki: true }]);
  });

  test("sends every field that is set and that it takes, and reads again after a 204", async () => {
    const { thing, habit, usual, lastBody } = await serve({
      ...split(),
      outputs: [...split().outputs, field("revision", "integer")],
    });
    await thing.up({ name: "a", zone: "z", note: "n" });
    habit((seen) =>
      seen.body ? usual({ ...seen, body: { ...seen.body, revision: 2 } }) && [204] : undefined,
    );
    expect((await thing.up({ name: "b", zone: "z", note: "n" })).outputs.revision).toBe(2);
    expect(lastBody()).toEqual({ name: "b", note: "n" });
    expect((await thing.preview({ name: "b", zone: "y", note: "n" })).action).toBe("replace");
  });

  test("leaves out a nested member that only the create takes", async () => {
    const fields = [field("size", "integer"), field("kind", "string", { createOnly: true })];
    const options = { types: { Disk: { kind: "object", fields } } };
    const { thing, lastBody } = await serve(numbered([field("disk", named("Disk"))]), options);
    await thing.up({ name: "a", disk: { size: 1, kind: "ssd" } });
    expect(lastBody().disk).toEqual({ size: 1, kind: "ssd" });
    await thing.up({ name: "a", disk: { size: 2, kind: "ssd" } });
    expect(lastBody().disk).toEqual({ size: 2 });
  });

  const removable = [
    ...[field("text"), field("count", "integer"), field("tags", listOf("string")), limits],
    field("parent", "integer", { nullable: true }),
    field("mode", named("Mode"), { default: "slow" }),
    field("labels", { kind: "map", element: { kind: "string" } }),
  ];
  const full = {
    text: "t",
    count: 1,
    tags: ["t"],
    parent: 1,
    mode: "fast",
    labels: { a: "1", b_c: "2" },
  };
  const cleared = { text: "", tags: [], parent: null, mode: "slow", labels: { b_c: "2" } };
  const nulls = { text: null, count: null, tags: null, parent: null, mode: null };

  test.each([
    ["PATCH", "application/json", { ...cleared, count: 0, limits: { max_size: 1, burst: true } }],
    ["PUT", "application/json", { ...cleared, limits: { max_size: 1, burst: true } }],
    [
      "PATCH",
      "application/merge-patch+json",
      { ...nulls, labels: { a: null, b_c: "2" }, limits: { max_size: 1, burst: null } },
    ],
  ])("by %s of %s clears what the program has removed", async (method, mediaType, body) => {
    const resource = numbered(removable);
    Object.assign(resource.update, { method }).body.mediaType = mediaType;
    const { thing, lastBody, drift } = await serve(resource, { types });
    await thing.up({ name: "a", ...full, limits: { maxSize: 1, burst: false } });
    const inputs = { name: "a", labels: { b_c: "2" }, limits: { maxSize: 1 } };
    await thing.up(inputs);
    expect(lastBody()).toEqual({ name: "a", ...body });
    expect(await drift(inputs)).toBe("none");
  });

  test.each([
    ["PATCH", undefined, {}],
    ["PATCH", true, { note: "Theirs" }],
    ["PUT", undefined, { note: "Theirs" }],
  ])(
    "by %s, with keepUnset %s, sends the live values that it needs",
    async (method, keepUnset, kept) => {
      const { thing, objects, lastBody } = await serve(
        numbered([field("note"), field("login"), field("expires", "string", { nullable: true })], {
          keepUnset,
          create: operation("POST /things", ["name", "expires!"]),
          update: operation(`${method} /things/{thingId}`, ["thingId!", "name", "note", "login!"]),
        }),
      );
      await thing.up({ name: "a" });
      expect(lastBody()).toEqual({ name: "a", expires: null });
      Object.assign(objects.get("/things/1"), { note: "Theirs", login: "live" });
      await thing.up({ name: "b" });
      expect(lastBody()).toEqual({ thing_id: 1, name: "b", login: "live", ...kept });
    },
  );

  test.each([[{ b: "2" }], [undefined]])(
    "to the map %j sends nulls, once it sees that the service merges",
    async (labels) => {
      const served = await serve(
        numbered([field("labels", { kind: "map", element: { kind: "string" } })]),
      );
      await served.thing.up({ name: "a", labels: { a: "1", b: "2" } });
      const stored = () => served.objects.get("/things/1").labels;
      storing(served, (body) => ({ labels: { ...stored(), ...body.labels } }));
      const { outputs } = await served.thing.up({ name: "a", labels });
      expect([stored(), outputs.labels]).toEqual([{ a: null, b: null, ...labels }, labels ?? {}]);
    },
  );

  test("that is accepted, with no task to watch, is read until it shows", async () => {
    const { thing, habit, usual, requests } = await serve(numbered());
    await thing.up({ name: "a" });
    habit((seen) => {
      if (requests.length === 6) usual(requests[2]!);
      return seen.body ? [202] : undefined;
    });
    expect((await thing.up({ name: "b" })).outputs.name).toBe("b");
  });

  test("that the service ignores gives a warning", async () => {
    const served = await serve(numbered([field("note")]));
    await served.thing.up({ name: "a", note: "old" });
    storing(served, ({ name }) => ({ name }));
    await served.thing.up({ name: "b", note: "new" });
    const warnings = served.provider.logs.filter(({ level }) => level === "warn");
    expect(warnings.map(({ message }) => message)).toEqual([
      "PATCH /things/{thingId} succeeded, but the service still shows the earlier note.",
    ]);
  });

  test("keeps the id known in its preview", async () => {
    const { thing } = await serve(numbered());
    await thing.up({ name: "a" });
    expect((await thing.preview({ name: "b" })).outputs.thingId).toBe(1);
  });
});

test("a reply that breaks its document does not fail the create", async () => {
  const outputs = [field("owner", named("Owner")), field("count", "integer")];
  const served = await serve(numbered([field("admin", named("Owner"))], { outputs }), { types });
  storing(served, (body) => ({ ...body, owner: {}, admin: {}, count: "many" }));
  const { outputs: state } = await served.thing.up({ name: "a" });
  expect(state).toEqual({ thingId: 1, name: "a", owner: { login: "" }, admin: {} });
  expect((await served.thing.refresh()).outputs).toEqual(state);
});

test("a form is sent as one", async () => {
  const resource = numbered([field("tags", listOf("string"))]);
  resource.create.body.mediaType = "application/x-www-form-urlencoded";
  const { thing, habit, lastBody } = await serve(resource);
  habit(({ body }) => [body ? 201 : 200, { id: 1 }]);
  await thing.up({ name: "a&b", tags: ["x", "y"] });
  expect(lastBody()).toBe("name=a%26b&tags=x&tags=y");
});
