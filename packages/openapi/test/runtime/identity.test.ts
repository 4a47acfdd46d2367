import { secret } from "@corbel/provider/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FIXED, field, listen, NAME, numbered, operation, serve, slot, THING } from "./support.ts";

const paging = { items: [] };
const list = operation("GET /things", undefined, { paging });

describe("an id", () => {
  test("holds the parents, and is enough to import", async () => {
    const { provider } = await serve(slot());
    const inputs = { shelf: "top", name: "a", size: 1 };
    const steps = await provider.lifeCycle(THING, inputs, { ...inputs, size: 2 });
    expect(steps.map(({ action, id }) => `${action} ${id}`)).toEqual([
      "create top/a",
      "update top/a",
    ]);
  });

  test("has each parameter as one segment of the path, whatever it holds", async () => {
    const { provider, objects } = await serve(slot());
    const unit = fc.constantFrom("/", "%", "%2F", "?", "#", ".", "\\", " ", "é", "a", "$&", "{x}");
    const part = fc.string({ unit, minLength: 1, maxLength: 4 }).filter((s) => !/^\.\.?$/.test(s));
    const property = fc.asyncProperty(part, part, async (shelf, name) => {
      const made = provider.resource(THING);
      const { id } = await made.up({ shelf, name });
      const segments = [...objects.keys()].map((path) => path.split("/").map(decodeURIComponent));
      expect(segments).toEqual([["", "shelves", shelf, "slots", name]]);
      expect((await provider.resource(THING).import(id)).outputs).toEqual({ shelf, name });
      await made.destroy();
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test.each(["", ".", ".."])(
    "cannot have the part %j, which would name another path",
    async (name) => {
      const { thing, requests } = await serve(slot());
      await expect(thing.preview({ shelf: "top", name })).rejects.toThrow("part of a path");
      await expect(thing.import(`${name}/a`)).rejects.toThrow("part of a path");
      expect(requests).toEqual([]);
    },
  );

  test("that lacks a parent is told its form, and the last part's slashes need no escape", async () => {
    const { thing, objects } = await serve(slot());
    objects.set("/shelves/top/slots/release%2F*", {});
    await expect(thing.import("a")).rejects.toThrow("{shelf}/{name}");
    expect((await thing.import("top/release/*")).id).toBe("top/release%2F*");
  });

  test("is never made of a secret", async () => {
    const { thing, requests } = await serve(slot());
    await expect(thing.up({ shelf: "top", name: secret("hush") })).rejects.toThrow("unencrypted");
    expect(requests).toEqual([]);
  });

  test("keeps every digit of a 64-bit number", async () => {
    const { thing, habit, writes } = await serve(numbered());
    const body = '{"id": 9007199254740993, "name": "12345678901234567890"}';
    habit(({ line }) => [line.startsWith("POST") ? 201 : 200, body]);
    expect((await thing.up({ name: "12345678901234567890" })).id).toBe("9007199254740993");
    await thing.refresh();
    await thing.destroy();
    expect(writes().at(-1)).toBe("DELETE /things/9007199254740993");
  });
});

describe("a create finds its id", () => {
  test.each([201, 303])("in the Location of a %i with no body", async (status) => {
    const { thing, habit, usual } = await serve(numbered());
    habit((seen) =>
      seen.line === "POST /things"
        ? [status, "", { location: `https://proxy.test/v1/things/${usual(seen)[1].id}` }]
        : undefined,
    );
    expect(await thing.up({ name: "a" })).toMatchObject({ id: "1", outputs: { thingId: 1 } });
  });

  test("in the list, when the reply has nothing", async () => {
    const { thing, habit, usual, objects } = await serve(numbered([], { list, guard: "list" }));
    objects.set("/things/7", { id: 7, name: "a" });
    habit((seen) => {
      if (seen.line === "GET /things") return [200, [...objects.values()]];
      return seen.line === "POST /things" ? [usual(seen)[0] as number] : undefined;
    });
    expect((await thing.up({ name: "a" })).id).toBe("1");
  });

  test("or says that it has made an object that it cannot record", async () => {
    const { thing, habit } = await serve(numbered());
    habit(() => [201, { ok: true }]);
    await expect(thing.up({ name: "a" })).rejects.toThrow(/POST \/things succeeded.*no record/);
  });

  test("and waits for a replica to show the object", async () => {
    const { thing, habit, requests } = await serve(numbered());
    habit(({ line }) => (line.startsWith("GET") && requests.length < 4 ? [404] : undefined));
    expect((await thing.up({ name: "a" })).id).toBe("1");
  });
});

describe("a rename", () => {
  async function renameable() {
    const served = await serve({
      ...numbered(),
      inputs: [NAME],
      outputs: [],
      identity: ["name"],
      guard: "read",
      read: operation("GET /things/{name}"),
      update: operation("PATCH /things/{name}", ["name"]),
      delete: operation("DELETE /things/{name}"),
    });
    const answer = ({ line, body }): any => {
      if (!body) return undefined;
      served.objects.delete(line.split(" ")[1]);
      served.objects.set(`/things/${body.name}`, body);
      return [204];
    };
    served.habit(answer);
    await served.thing.up({ name: "a" });
    return { ...served, answer };
  }

  test("is followed to the new path, and a refresh brings the id up to date", async () => {
    const { thing, writes } = await renameable();
    expect((await thing.up({ name: "b" })).action).toBe("update");
    await thing.up({ name: "c" });
    expect((await thing.refresh()).id).toBe("c");
    await thing.destroy();
    expect(writes().slice(1)).toEqual(["PATCH /things/a", "PATCH /things/b", "DELETE /things/c"]);
  });

  test("is recorded even if its reply is lost", async () => {
    const { thing, habit, answer } = await renameable();
    habit((seen) => answer(seen) && "drop");
    await expect(thing.up({ name: "b" })).rejects.toThrow("PATCH /things/{name} failed");
    expect((await thing.refresh()).id).toBe("b");
  });

  test("by somebody else is drift, where the old path redirects", async () => {
    const { habit, objects, drift, url } = await renameable();
    objects.set("/things/z", { name: "z" });
    habit(({ line }) =>
      line.endsWith("/a") ? [301, "", { location: `${url}/things/z` }] : undefined,
    );
    expect(await drift({ name: "a" })).toBe("update name");
  });

  test.each([
    ["redirects", [301, "", { location: "../../new/slots/a" }], "update"],
    ["is gone", [404], "update"],
    ["has another object", undefined, "replace"],
  ])("of a parent keeps a child that is there, if the old path %s", async (_, old: any, action) => {
    const { thing, habit, objects } = await serve(slot());
    await thing.up({ shelf: "old", name: "a", size: 1 });
    objects.set("/shelves/new/slots/a", { size: 1 });
    habit(({ line }) => (line.includes("/old/") ? old : undefined));
    const moved = { shelf: "new", name: "a", size: 1 };
    expect((await thing.preview(moved)).action).toBe(action);
    if (action === "replace") return;
    await thing.up(moved);
    expect((await thing.refresh()).id).toBe("new/a");
  });
});

test("a renamed parent also keeps a child that has no update, and that only a list shows", async () => {
  const read = operation("GET /shelves/{shelf}/slots", undefined, { paging });
  const inputs = ["shelf", "name"].map((name) => field(name, "string", FIXED));
  const create = operation("PUT /shelves/{shelf}/slots/{name}", ["name"]);
  const { thing, habit, objects, writes } = await serve(
    slot({ inputs, create, read, update: undefined }),
  );
  const listing = ({ line }): any =>
    line.startsWith("GET") ? [200, [...objects.values()]] : undefined;
  habit(listing);
  await thing.up({ shelf: "old", name: "a" });
  habit((seen) =>
    seen.line.includes("/old/") ? [301, "", { location: "../new/slots" }] : listing(seen),
  );
  expect((await thing.up({ shelf: "new", name: "a" })).action).toBe("update");
  expect([(await thing.refresh()).id, writes().length]).toEqual(["new/a", 1]);
});

test("a new parent that only the create's path has replaces the child", async () => {
  const resource = numbered([field("shelf", "string", { ...FIXED, writeOnly: true })], {
    identity: ["shelf", "thingId"],
    create: operation("POST /shelves/{shelf}/things", ["name"]),
  });
  const { thing, habit, usual } = await serve(resource);
  habit((seen) => usual({ ...seen, line: seen.line.replace("/shelves/old", "") }));
  expect((await thing.up({ shelf: "old", name: "a" })).id).toBe("old/1");
  expect((await thing.preview({ shelf: "new", name: "a" })).action).toBe("replace");
});

describe("a create does not adopt", () => {
  test("what a PUT would overwrite", async () => {
    const { thing, objects, writes } = await serve(slot());
    objects.set("/shelves/top/slots/a", { size: 9 });
    await expect(thing.up({ shelf: "top", name: "a" })).rejects.toThrow('"top/a" exists already');
    expect([writes(), thing.stored]).toEqual([[], undefined]);
  });

  test("what another resource of the program is making", async () => {
    const { provider } = await serve(slot());
    const both = ["x", "y"].map((name) =>
      provider.resource(THING, name).up({ shelf: "s", name: "a" }),
    );
    const ends = await Promise.allSettled(both);
    expect(ends.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test.each([
    ["a 200 in place of 201 shows to be old", {}],
    ["the list had before", { list, guard: "list", create: operation("POST /things", ["name"]) }],
  ])("what %s", async (_, rest) => {
    const { thing, habit } = await serve(numbered([], rest));
    const old = { id: 7, name: "a" };
    habit(({ line }) => [200, line === "GET /things" ? [old] : old]);
    await expect(thing.up({ name: "a" })).rejects.toThrow('"7" exists already');
    expect(thing.stored).toBeUndefined();
  });

  test("so a replacement under the same name deletes first, and no other does", async () => {
    const { thing, writes } = await serve(slot());
    await thing.up({ shelf: "s", name: "a", zone: "x" });
    await thing.up({ shelf: "s", name: "a", zone: "y" });
    await thing.up({ shelf: "s", name: "b", zone: "y" });
    const steps = writes().map((line) => line.replace(/ .*\//, " "));
    expect(steps).toEqual(["PUT a", "DELETE a", "PUT a", "PUT b", "DELETE a"]);
  });
});

test("an object that only a list shows is read there, and listed for import", async () => {
  const read = operation("GET /shelves/{shelf}/slots", undefined, { paging });
  const [shelf, , ...rest] = slot().inputs;
  const name = field("name", "string", { ...FIXED, compare: { ignoreCase: true } });
  const resource = slot({ read, list: read, inputs: [shelf, name, ...rest] });
  const { provider, habit, objects } = await serve(resource);
  objects.set("/shelves/s/slots/other", {});
  const listed = ([path, object]) => ({ ...object, name: path.split("/").at(-1).toUpperCase() });
  habit(({ line }) => (line.startsWith("GET") ? [200, [...objects].map(listed)] : undefined));
  await provider.lifeCycle(THING, { shelf: "s", name: "a", size: 1 });
  expect(await provider.list(THING, { shelf: "s" })).toEqual([{ id: "s/OTHER", name: "OTHER" }]);
});

describe("a redirect to another origin", () => {
  async function redirected(status: number) {
    const other = await listen(() => [status, { id: 1, name: "a" }]);
    const credentials = [{ property: "apiKey", in: "query", key: "key" }];
    const config = { headers: { "x-token": "header-secret" }, apiKey: "query-secret" };
    const served = await serve(numbered(), { credentials, config });
    await served.thing.up({ name: "a" });
    served.habit(() => [307, "", { location: `${other.url}/things/1` }]);
    return { ...served, other };
  }

  test("gets no header and no credential", async () => {
    const { thing, other, requests } = await redirected(200);
    await thing.refresh();
    const sent = ({ headers, query }) => [headers["x-token"], query.get("key")];
    expect(sent(requests.at(-1)!)).toEqual(["header-secret", "query-secret"]);
    expect(other.requests.map(sent)).toEqual([[undefined, null]]);
  });

  test("cannot say that an object is gone, and gets no write", async () => {
    const { thing, other } = await redirected(404);
    await expect(thing.refresh()).rejects.toThrow("gets no headers");
    await expect(thing.up({ name: "b" })).rejects.toThrow("never sent to another origin");
    expect(other.requests.map(({ line }) => line)).toEqual(["GET /things/1"]);
  });
});
