// From a document to a running provider, against services that differ from what their documents say.
import { describe, expect, test } from "vitest";
import { list, object, operation, text, things, whole } from "./reading/support.ts";
import { type Answer, THING } from "./runtime/support.ts";
import { provide } from "./support.ts";

const sent = object({ name: text });
const shown = object({ id: whole, name: text });

/** The same paths, updated by PUT. */
function withPut(paths) {
  const { patch, ...rest } = paths["/things/{id}"];
  return { ...paths, "/things/{id}": { ...rest, put: patch } };
}

describe("another object is never taken for ours", () => {
  test.each([
    ["that the service makes", "/things/{id}", "/things/7", { id: 90, serial: 7, name: "b" }],
    ["that the user gives", "/things/{name}", "/things/a", { id: 90, serial: 7, name: "a" }],
  ])("after a wrong guess of an id %s", async (_, item, path, other) => {
    const paths = things(sent, object({ id: whole, serial: whole, name: text }), { item });
    const { thing, writes } = await provide(paths, ({ line }) => {
      if (line === "POST /things") return [201, { id: 7, serial: 1, name: "a" }];
      return line === `GET ${path}` && writes().length > 0 ? [200, other] : undefined;
    });
    await expect(thing.up({ name: "a" })).rejects.toThrow(/shows another object.*`id`/);
    expect(thing.stored).toBeUndefined();
  });

  test.each([200, 202])("when an update's %i has an id of its own", async (status) => {
    const paths = things(sent, shown);
    paths["/things/{id}"].patch = operation(sent, undefined, { status });
    let name = "a";
    const { thing, writes } = await provide(paths, ({ line, body }) => {
      name = body?.name ?? name;
      if (line.startsWith("PATCH")) return [status, { id: 2 }];
      if (line.endsWith("/2")) return [200, { id: 2, name: "b" }];
      return [line.startsWith("POST") ? 201 : 200, { id: 1, name }];
    });
    await thing.up({ name: "a" });
    await thing.up({ name: "b" });
    await thing.destroy();
    expect(writes().at(-1)?.line).toBe("DELETE /things/1");
  });

  test("when a create's 202 has an id of its own, and the object's Location", async () => {
    const { thing } = await provide(things(sent, shown), ({ line }) => {
      if (line === "POST /things") return [202, { id: 2 }, { location: "/api/v1/things/1" }];
      return [200, { id: Number(line.at(-1)), name: "a" }];
    });
    expect(await thing.up({ name: "a" })).toMatchObject({ id: "1" });
  });

  test.each(["abc", "007", "1e3"])("when the id %s is documented as a number", async (id) => {
    const { thing, writes } = await provide(things(sent, shown), ({ line }) => {
      if (line === "POST /things") return [201, { id, name: "a" }];
      return line.endsWith(`/${id}`) ? [200, { id, name: "a" }] : undefined;
    });
    await thing.up({ name: "a" });
    expect(await thing.refresh()).toMatchObject({ id });
    await thing.destroy();
    expect(writes().at(-1)?.line).toBe(`DELETE /things/${id}`);
  });
});

describe("an object's path that", () => {
  async function answering(answer: Answer) {
    let isChanged = false;
    const served = await provide(things(sent, shown), ({ line }) => {
      if (line.endsWith("/things/1")) return isChanged ? answer : [200, { id: 1, name: "a" }];
      return line.endsWith("/things") ? [200, { items: [] }] : undefined;
    });
    await served.thing.import("1");
    isChanged = true;
    return served;
  }

  test.each(["/api/v1/things", "/api/v1/", "/api/v1/login", "/api/v1/auth/login"])(
    "redirects to %s is neither gone nor empty, and no write follows it",
    async (location) => {
      const { thing, writes } = await answering([301, undefined, { location }]);
      await expect(thing.refresh()).rejects.toThrow("GET /things/{id}");
      await expect(thing.destroy()).rejects.toThrow("redirected");
      expect(writes().map(({ line }) => line)).toEqual(["DELETE /things/1"]);
    },
  );

  test.each([
    [{ error: "The session has expired." }, ": The session has expired."],
    [{ status: 401, message: "Sign in." }, ": Sign in."],
    [{ sso: "/login", csrf: "f00d" }, /fields\.$/],
    [{}, /fields\.$/],
  ])("answers 200 with %j has not lost its fields", async (body, reason) => {
    const { thing } = await answering([200, body]);
    await expect(thing.refresh()).rejects.toThrow(reason);
  });
});

test("an error's status is not taken for that of the object", async () => {
  const paths = things(sent, object({ id: whole, name: text, status: text }));
  const { thing } = await provide(paths, () => [200, { status: "error", message: "Sign in." }]);
  await expect(thing.import("1")).rejects.toThrow("none of the object's fields: Sign in.");
});

test("an object that shows no id may have nothing set", async () => {
  const flags = object({ open: { type: "boolean" } }, ["open"]);
  let body: object = {};
  const paths = { "/thing": { get: operation(undefined, flags), put: operation(flags) } };
  const { thing } = await provide(paths, () => [200, body]);
  expect((await thing.up({ open: false })).outputs.open).toBe(false);
  body = { sso: "/login" };
  await expect(thing.refresh()).rejects.toThrow("none of the object's fields");
});

describe("a create", () => {
  test("that answers 302 is recorded, or else said to be open", async () => {
    let location = "/api/v1/home";
    const { thing } = await provide(things(sent, shown), ({ line }) =>
      line.startsWith("POST") ? [302, undefined, { location }] : [200, { id: 1, name: "a" }],
    );
    await expect(thing.up({ name: "a" })).rejects.toThrow("may have been created");
    location = "/api/v1/things/1";
    expect(await thing.up({ name: "a" })).toMatchObject({ id: "1" });
  });

  test("does not share its object with another that runs beside it", async () => {
    const paths = things(sent, shown);
    paths["/things"] = { post: operation(sent, shown), get: operation(undefined, list(shown)) };
    const { provider } = await provide(paths, ({ line }) => [
      200,
      line === "GET /things" ? [] : { id: 1, name: "a" },
    ]);
    const both = await Promise.allSettled(
      ["one", "two"].map((name) => provider.resource(THING, name).up({ name: "a" })),
    );
    expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test.each(["Create or update a thing", "Returns the existing thing of that name."])(
    "that is described as %j is guarded, though it answers 201",
    async (description) => {
      const paths = things(sent, shown);
      paths["/things"].post.description = description;
      paths["/things"].get = operation(undefined, list(shown));
      const old = { id: 1, name: "a" };
      const { thing } = await provide(paths, ({ line }) =>
        line === "POST /things" ? [201, old] : [200, line === "GET /things" ? [old] : old],
      );
      await expect(thing.up({ name: "a" })).rejects.toThrow("exists already");
    },
  );

  test("takes an id that the document leaves out, if the config names it", async () => {
    const answer = ({ line }): Answer => [
      line.startsWith("POST") ? 201 : 200,
      { id: 4, name: "a" },
    ];
    const { thing } = await provide(things(sent, sent), answer, { id: "id" });
    expect(await thing.up({ name: "a" })).toMatchObject({ id: "4" });
  });
});

describe("a PUT sends back what the program does not set", () => {
  test("with every digit of a 64-bit number", async () => {
    const fields = { name: text, owner: whole, peers: list(whole) };
    const edit = object({ id: whole, ...fields }, ["id"]);
    const paths = withPut(things(object(fields), edit, { edit }));
    const live = `{"id":9007199254740993,"name":"a","owner":9007199254740995,"peers":[-9007199254740997]}`;
    const { thing, writes } = await provide(paths, ({ line }) => [
      line.startsWith("POST") ? 201 : 200,
      live,
    ]);
    await thing.up({ name: "a" });
    await thing.up({ name: "b" });
    expect(writes().at(-1)?.text).toBe(live.replace('"a"', '"b"'));
  });

  test("at any depth, but not what it has removed", async () => {
    const limits = object({ cpu: whole, disk: whole, ram: whole });
    const paths = withPut(things(object({ limits }), object({ id: whole, limits })));
    const { thing, writes } = await provide(paths, ({ line }) => [
      line.startsWith("POST") ? 201 : 200,
      { id: 1, limits: { cpu: 1, disk: 5, ram: 9 } },
    ]);
    await thing.up({ limits: { cpu: 1, ram: 9 } });
    await thing.up({ limits: { cpu: 2 } });
    expect(writes()[1]?.body).toEqual({ limits: { cpu: 2, disk: 5 } });
  });
});

test("what an import found, and the program does not set, is never cleared", async () => {
  const fields = { name: text, note: text, limits: object({ cpu: whole, disk: whole }) };
  const live = { id: 1, name: "a", note: "n", limits: { cpu: 1, disk: 5 } };
  const paths = things(object(fields), object({ id: whole, ...fields }));
  const { thing, writes } = await provide(paths, () => [200, live]);
  await thing.import("1");
  expect((await thing.up({ name: "a", limits: { cpu: 1 } })).changes).toEqual([]);
  await thing.up({ name: "b", limits: { cpu: 1 } });
  expect(writes().at(-1)?.body).toEqual({ name: "b", limits: { cpu: 1 } });
});

test.each([
  ["the document", shown, undefined],
  [
    "the config",
    object({ id: whole, name: text, token: text }),
    { fields: { token: { writeOnly: true } } },
  ],
])("an output that %s says is shown once outlives a hint in its place", async (_, reply, given) => {
  const paths = things(sent, reply, { made: object({ id: whole, name: text, token: text }) });
  const { thing } = await provide(
    paths,
    ({ line }) =>
      line.startsWith("POST")
        ? [201, { id: 1, name: "a", token: "the-whole-token-9f3a" }]
        : [200, { id: 1, name: "a", token: "9f3a" }],
    given,
  );
  for (const step of [{ name: "a" }, undefined, { name: "b" }]) {
    const { outputs } = await (step ? thing.up(step) : thing.refresh());
    expect(outputs.token).toBe("the-whole-token-9f3a");
  }
});

describe.each([
  ["the read has too", object({ id: whole, name: text, secret: text })],
  ["the read lacks", shown],
])("a secret input that the service makes up, and whose field %s,", (_, reply) => {
  const fields = { name: text, secret: text };
  const paths = things(object(fields), reply, { made: object({ id: whole, ...fields }) });
  const live = { id: 1, name: "a" };

  test("is kept from the only reply that shows it", async () => {
    let rotated: string | undefined;
    const { thing, writes } = await provide(paths, ({ line }) => {
      if (line.startsWith("POST")) return [201, { ...live, secret: "made-up-7Qx2" }];
      return [200, { ...live, secret: line.startsWith("PATCH") ? rotated : undefined }];
    });
    for (const step of [{ name: "a" }, undefined, { name: "b" }]) {
      const { outputs, secrets } = await (step ? thing.up(step) : thing.refresh());
      expect([outputs.secret, secrets]).toEqual(["made-up-7Qx2", ["secret"]]);
    }
    rotated = "made-anew-9Zk4";
    expect((await thing.up({ name: "c" })).outputs.secret).toBe(rotated);
    expect((await thing.preview({ name: "c" })).action).toBe("none");
    expect(writes().filter(({ body }) => "secret" in body)).toEqual([]);
  });

  test("stays as the program gives it", async () => {
    const { thing } = await provide(paths, ({ line }) =>
      line.startsWith("POST") ? [201, { ...live, secret: "its-hash-0a1b" }] : [200, live],
    );
    const { outputs } = await thing.up({ name: "a", secret: "my-own-5Rt8" });
    expect(outputs.secret).toBe("my-own-5Rt8");
  });
});

test.each([[{ error: "Try later." }], [{ results: [{ id: 1, name: "a" }] }]])(
  "a list that answers %j does not say that an object is gone",
  async (body) => {
    const paths = things(sent, shown);
    paths["/things"].get = operation(undefined, object({ items: list(shown) }));
    paths["/things/{id}"].get = undefined;
    let page: object = { items: [{ id: 1, name: "a" }] };
    const { thing } = await provide(paths, () => [200, page]);
    await thing.import("1");
    page = body;
    await expect(thing.refresh()).rejects.toThrow("without the list");
    page = { total: 0, errors: [] };
    expect(await thing.refresh()).toBeUndefined();
  },
);

test("a delete that answers 200 with a refusal fails while the object is there", async () => {
  let isThere = true;
  const { thing } = await provide(things(sent, shown), ({ line }) => {
    if (line.startsWith("DELETE")) return [200, { ok: false, error: "It is in use." }];
    return isThere ? [200, { id: 1, name: "a" }] : undefined;
  });
  await thing.import("1");
  await expect(thing.destroy()).rejects.toThrow("It is in use.");
  isThere = false;
  await thing.destroy();
  expect(thing.stored).toBeUndefined();
});

test("a receipt's id does not make a new object seem another's", async () => {
  const paths = things(sent, shown, { item: "/things/{name}" });
  const { thing, writes } = await provide(paths, ({ line }) => {
    if (line === "POST /things") return [201, { id: 55 }];
    return writes().length > 0 ? [200, { id: 1, name: "a" }] : undefined;
  });
  expect((await thing.up({ name: "a" })).outputs.thingId).toBe(1);
});

test.each([false, { status: "status" }])(
  "a task that redirects to its object has ended, whatever that object's status (poll: %j)",
  async (poll) => {
    const { thing } = await provide(
      things(sent, shown),
      ({ line }) => {
        if (line === "POST /things") return [202, undefined, { location: "/api/v1/work/3" }];
        if (line === "GET /work/3") return [303, undefined, { location: "/api/v1/things/7" }];
        return [200, { id: 7, name: "a", status: "running" }];
      },
      { poll },
    );
    expect(await thing.up({ name: "a" })).toMatchObject({ id: "7" });
  },
);

describe("a task that the document does not describe", () => {
  async function running(...steps: object[]) {
    const paths = things(sent, shown);
    paths["/things"].post.responses = { 202: { headers: { Location: {} } } };
    const { thing } = await provide(paths, ({ line }) => {
      if (line === "POST /things") return [202, undefined, { location: "/api/v1/work/3" }];
      if (line === "GET /work/3") return [200, steps.shift()];
      return line === "GET /things/7" ? [200, { id: 7, name: "a" }] : undefined;
    });
    return thing.up({ name: "a" });
  }

  test.each([
    [{ status: "provisioning" }, { status: "done", result: { id: 7 } }],
    [{ state: "SCHEDULED" }, { id: 3, state: "SUCCEEDED", resource_id: 7 }],
    [{ status: "CREATE_IN_PROGRESS" }, { status: "CREATE_COMPLETE", result: { id: 7 } }],
    [{ status: "pending_approval" }, { status: "failover_done", result: { id: 7 } }],
    [{ state: "InQueue" }, { state: "no_error", result: { id: 7 } }],
    [{ done: false }, { done: true, response: { id: 7 } }],
    [{ status: "running" }, { id: 3, status: "ok", thingId: 7 }],
  ])("runs as %j, and names its object as %j", async (first, last) => {
    expect(await running(first, last)).toMatchObject({ id: "7" });
  });

  test.each([
    [{ status: "timed_out" }],
    [{ status: "Rejected" }],
    [{ status: "CREATE_FAILED" }],
    [{ state: "FailedValidation" }],
    [{ status: "internal_error" }],
    [{ done: true }],
  ])("fails as %j", async (ended) => {
    await expect(running({ ...ended, error: "No room." })).rejects.toThrow("No room.");
  });
});
