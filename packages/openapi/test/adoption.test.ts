// Services that hand over an object that is not ours, and say nothing of it in their documents.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { list, object, operation, query, text, things, whole } from "./reading/support.ts";
import { type Answer, THING } from "./runtime/support.ts";
import { provide } from "./support.ts";

const sent = object({ name: text });
const shown = object({ id: whole, name: text });
const old = { id: 1, name: "a" };

function listed(paths, ...parameters: object[]) {
  paths["/things"].get = operation(undefined, list(shown), { parameters });
  return paths;
}

describe("a create that is an upsert fails", () => {
  test.each<[string, object, Answer]>([
    ["with a 201", sent, [201, old]],
    ["with a 201 and no body", sent, [201]],
    ["with a 303", sent, [303, undefined, { location: "/api/v1/things/1" }]],
    ["with a task that names the object", sent, [202, undefined, { location: "/api/v1/work/3" }]],
    ["where a program could have given the id", shown, [201, old]],
    ["with no body, where a program could have given the id", shown, [201]],
  ])("%s", async (_, body, answer) => {
    const { thing } = await provide(listed(things(body, shown)), ({ line }) => {
      if (line === "GET /work/3") return [200, { status: "done", result: old }];
      return line === "POST /things" ? answer : [200, line === "GET /things" ? [old] : old];
    });
    await expect(thing.up({ name: "a" })).rejects.toThrow(/import it/i);
    expect(thing.stored).toBeUndefined();
  });

  test("with a 208, where there is no list", async () => {
    const { thing } = await provide(things(sent, shown), ({ line }) => [
      line === "POST /things" ? 208 : 200,
      old,
    ]);
    await expect(thing.up({ name: "a" })).rejects.toThrow("exists already");
  });
});

describe("a list that is read only as a precaution", () => {
  const made = { id: 9000, name: "a" };

  test.each([403, 500])("may answer %i, unless the config asks for it", async (status) => {
    const answer = ({ line }): Answer =>
      line === "GET /things" ? [status] : [line === "POST /things" ? 201 : 200, made];
    const paths = listed(things(sent, shown));
    expect((await (await provide(paths, answer)).thing.up({ name: "a" })).id).toBe("9000");
    const strict = await provide(paths, answer, { guard: "list" });
    await expect(strict.thing.up({ name: "a" })).rejects.toThrow(`HTTP ${status}`);
    expect(strict.writes()).toEqual([]);
  });

  /** The document lists `documented` for the create, and the service answers `status`. */
  function creating(documented: number, status: number, list: () => Answer | Promise<Answer>) {
    const paths = listed(things(sent, shown), query("page"));
    paths["/things"].post = operation(sent, shown, { status: documented });
    return provide(paths, ({ line }) =>
      line === "GET /things" ? list() : [line === "POST /things" ? status : 200, made],
    );
  }

  test.each([404, 405, 501])(
    "may be missing, with a %i, whatever the create answers",
    async (no) => {
      const { thing } = await creating(200, 200, () => [no]);
      expect((await thing.up({ name: "a" })).id).toBe("9000");
    },
  );

  test("is tried only twice, and a warning says that it failed", async () => {
    let tries = 0;
    const { thing, provider } = await creating(201, 201, () => [503, { tries: ++tries }]);
    await thing.up({ name: "a" });
    expect(tries).toBe(2);
    expect(JSON.stringify(provider.logs)).toContain("Could not check with GET /things");
  });

  test("is given up if it does not answer", async () => {
    const short = AbortSignal.timeout.bind(AbortSignal, 50);
    const soon = vi.spyOn(AbortSignal, "timeout").mockImplementation(short);
    onTestFinished(() => soon.mockRestore());
    const { thing } = await creating(201, 201, () => new Promise(() => {}));
    expect((await thing.up({ name: "a" })).id).toBe("9000");
  });

  test("ends when its ids repeat, though their fields change", async () => {
    let pages = 0;
    const { thing } = await creating(200, 200, () => [200, ++pages < 9 ? [{ ...old, pages }] : []]);
    await thing.up({ name: "a" });
    expect(pages).toBe(2);
  });

  test.each([
    ["z", "z", "9000"],
    ["z", "a", undefined],
    ["a", "a", undefined],
  ])("may have the new id for another object (named %s, then %s)", async (before, after, id) => {
    const { thing, writes } = await creating(201, 201, () => [
      200,
      [{ ...made, name: writes().length > 0 ? after : before }],
    ]);
    await thing
      .up({ name: "a" })
      .catch(({ message }) => expect(message).toContain("exists already"));
    expect(thing.stored?.id).toBe(id);
  });

  test.each([
    [[], [made], "9000"],
    [[], [], undefined],
    [[made], [made], undefined],
  ])("decides if a 200 comes for a documented 201 (%j, then %j)", async (before, after, id) => {
    const { thing, writes } = await creating(201, 200, () => [
      200,
      writes().length > 0 ? after : before,
    ]);
    await thing
      .up({ name: "a" })
      .catch(({ message }) => expect(message).toContain("exists already"));
    expect(thing.stored?.id).toBe(id);
  });

  test("is not read to its end if it is long", async () => {
    let pages = 0;
    const { thing } = await provide(listed(things(sent, shown), query("page")), ({ line }) => {
      if (line !== "GET /things") return [line === "POST /things" ? 201 : 200, made];
      const ids = Array.from({ length: ++pages < 50 ? 100 : 0 }, (_, at) => pages * 100 + at);
      return [200, ids.map((id) => ({ id }))];
    });
    await thing.up({ name: "a" });
    expect(pages).toBe(5);
  });

  test("lets a service reuse the id of an object that was deleted meanwhile", async () => {
    const { provider, thing } = await provide(listed(things(sent, shown)), async ({ line }) => {
      if (line !== "POST /things") return [200, line === "GET /things" ? [old] : old];
      await other.destroy();
      return [201, old];
    });
    const other = provider.resource(THING, "other");
    await other.import("1");
    expect((await thing.up({ name: "a" })).id).toBe("1");
  });
});

describe("a rename", () => {
  /** Its PATCH answers 204 and changes nothing. */
  async function ignoring(...objects: { id: number; name: string }[]) {
    const served = await provide(things(sent, shown, { item: "/things/{name}" }), ({ line }) => {
      const found = objects.find(({ name }) => line.toLowerCase().endsWith(`/${name}`));
      return found && (line.startsWith("GET") ? [200, found] : [204]);
    });
    await served.thing.import("a");
    return served;
  }

  test("is not sent if another object has the name", async () => {
    const { thing, writes } = await ignoring(old, { id: 2, name: "b" });
    await expect(thing.up({ name: "b" })).rejects.toThrow('"b" exists already');
    await thing.destroy();
    expect(writes().map(({ line }) => line)).toEqual(["DELETE /things/a"]);
  });

  test("is sent if the name leads to the object itself", async () => {
    const { thing, writes } = await ignoring(old);
    await thing.up({ name: "A" });
    expect(writes().map(({ body }) => body)).toEqual([{ name: "A" }]);
  });

  test("that the service ignores does not lose the object", async () => {
    const { thing } = await ignoring(old);
    let now = Date.now();
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 6000));
    onTestFinished(() => clock.mockRestore());
    await expect(thing.up({ name: "b" })).rejects.toThrow('still at "a"');
    expect(await thing.refresh()).toMatchObject({ id: "a" });
  });
});

test("a namesake under another parent is not taken for an object that has gone", async () => {
  const fields = { name: text, colour: text };
  const paths = things(object(fields), object({ id: whole, ...fields }), {
    item: "/shelves/{shelf}/things/{name}",
  });
  const ids = new Map(Object.entries({ top: 1, low: 2 }));
  const given = { create: "POST /shelves/{shelf}/things" };
  const { thing } = await provide(
    paths,
    ({ line }) => {
      const id = ids.get(line.split("/")[2]!);
      return id ? [200, { id, name: "a", colour: "red" }] : undefined;
    },
    given,
  );
  await thing.import("top/a");
  ids.delete("top");
  const inputs = { shelf: "low", name: "a", colour: "red" };
  expect((await thing.preview(inputs)).action).toBe("replace");
  ids.set("low", 1);
  expect((await thing.preview(inputs)).action).toBe("update");
});

describe("a reply's id that is not the one in the path does not lead to another object", () => {
  /** Ours is at /things/1, and its `id` is the path of another. */
  const serving = (made: Answer, other: Answer | undefined) =>
    provide(things(sent, shown), ({ line }) => {
      if (line === "POST /things") return made;
      return line.endsWith("/things/1") ? [200, { id: 90, name: "a" }] : other;
    });
  const location = { location: "/api/v1/things/1" };
  const another: Answer = [200, { id: 400, name: "b" }];

  test.each<[string, Answer | undefined, Answer | undefined]>([
    ["an import", undefined, another],
    ["an import, where that path is forbidden", undefined, [403]],
    ["a create with only a Location", [201, undefined, location], another],
    ["a create with a body too", [201, { id: 90, name: "a" }, location], another],
    ["a create, where nothing is at that path", [201, { id: 90, name: "a" }, location], undefined],
  ])("after %s", async (_, made, other) => {
    const { thing, writes } = await serving(made!, other);
    expect((await (made ? thing.up({ name: "a" }) : thing.import("1"))).id).toBe("1");
    await thing.up({ name: "c" });
    expect((await thing.refresh()).id).toBe("1");
    await thing.destroy();
    const lines = writes().map(({ line }) => line);
    expect(lines.slice(-2)).toEqual(["PATCH /things/1", "DELETE /things/1"]);
  });

  test("but is taken if it leads to the same one", async () => {
    const { thing } = await serving([500], [200, { id: 90, name: "a" }]);
    expect((await thing.import("1")).id).toBe("90");
  });
});
