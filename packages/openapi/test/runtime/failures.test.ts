import { secret } from "@corbel/provider/testing";
import { describe, expect, test, vi } from "vitest";
import { type Answer, field, numbered, operation, serve, slot } from "./support.ts";

/** Gives these answers to the first requests that start so. */
const first =
  (start: string, ...answers: Answer[]) =>
  ({ line }) =>
    line.startsWith(start) ? answers.shift() : undefined;

async function created(resource = numbered(), options = {}) {
  const served = await serve(resource, options);
  await served.thing.up({ name: "a" });
  served.requests.length = 0;
  return served;
}

describe("gone", () => {
  test.each<[Answer]>([
    [[400]],
    [[401]],
    [[403]],
    [[410]],
    [[500]],
    [[200, "<html>Log in</html>"]],
    [[204]],
  ])("is not what %j means", async (answer) => {
    const { thing, habit } = await created();
    habit(() => answer);
    await expect(thing.refresh()).rejects.toThrow(/GET \/things\/{thingId} .* HTTP \d{3}/);
  });

  test.each<[Answer]>([[[404]], [[410]], [[200, { id: 1, state: "deleted" }]]])(
    "is what %j means, where the config says so",
    async (answer) => {
      const gone = [{ status: 410 }, { field: ["state"], equals: "deleted" }];
      const { thing, habit } = await created(numbered([], { gone }));
      habit(() => answer);
      expect(await thing.refresh()).toBeUndefined();
    },
  );

  test.each([404, 422, 500])("is deleted with success, though that gives %i", async (status) => {
    const { thing, habit, objects } = await created();
    objects.clear();
    habit(first("DELETE", [status]));
    await thing.destroy();
    expect(thing.stored).toBeUndefined();
  });

  test("is not assumed for an object that is there, or that the token cannot see", async () => {
    const { thing, habit, objects } = await created();
    habit(first("DELETE", [500, { message: "It has children." }], [401]));
    await expect(thing.destroy()).rejects.toThrow("It has children.");
    objects.clear();
    await expect(thing.destroy()).rejects.toThrow("HTTP 401");
  });
});

test("an error has the operation, the status and the reason, and no secret", async () => {
  const credentials = [
    { property: "apiKey", in: "query", key: "key" },
    { property: "username", in: "username" },
    { property: "password", in: "password" },
  ];
  const config = {
    headers: { "x-auth": "token hdr-7Qx2-secret" },
    ...{ apiKey: "qry-7Qx2-secret", username: "boss", password: "pwd-7Qx2-secret" },
  };
  const { thing, habit } = await serve(numbered([field("note")]), { credentials, config });
  habit(({ headers, query, body }) => {
    const quoted = [headers["x-auth"].slice(6), query.get("key"), body.note, headers.authorization];
    return [422, { message: `The name is taken. ${quoted.join(" ")}` }];
  });
  const { message } = await thing
    .up({ name: "a", note: secret("inp-7Qx2-secret") })
    .catch((e) => e);
  expect(message).toMatch(/^POST \/things failed with HTTP 422: .*The name is taken\./);
  expect(message.match(/\[secret\]/g)).toHaveLength(4);
  expect(message).not.toContain("7Qx2");
});

describe("a retry", () => {
  test("follows passing faults in a read, an update and a delete", async () => {
    const { thing, habit, writes } = await created();
    habit(first("GET", "drop"));
    expect(await thing.refresh()).toBeDefined();
    habit(first("PATCH", [503]));
    await thing.up({ name: "b" });
    habit(first("DELETE", [502]));
    await thing.destroy();
    expect(writes().map((line) => line.split(" ")[0])).toEqual([
      "PATCH",
      "PATCH",
      "DELETE",
      "DELETE",
    ]);
  });

  test("follows a 429 even in a create, after its Retry-After", async () => {
    const { thing, habit, objects } = await serve(numbered());
    habit(first("POST", [429, "", { "retry-after": "1" }]));
    const started = performance.now();
    await thing.up({ name: "a" });
    expect([performance.now() - started > 950, objects.size]).toEqual([true, 1]);
  });

  test.each<[Answer]>([[[500]], [[503]], [[504]], ["drop"]])(
    "never repeats a create that ended in %j",
    async (answer) => {
      const { thing, habit, usual, writes } = await serve(numbered());
      habit((seen) => usual(seen) && answer);
      await expect(thing.up({ name: "a" })).rejects.toThrow(
        /may have been created.*POST \/things failed/,
      );
      expect(writes()).toHaveLength(1);
    },
  );

  test("nor one whose reply is lost after a 429", async () => {
    const { thing, habit } = await serve(numbered());
    habit(first("POST", [429], "drop"));
    await expect(thing.up({ name: "a" })).rejects.toThrow("may have been created");
  });

  test("nor that of a PUT, whose object is recorded if it shows", async () => {
    const { thing, habit, usual, writes } = await serve(slot());
    habit((seen) => (seen.line.startsWith("PUT") ? usual(seen) && [504] : undefined));
    await expect(thing.up({ shelf: "s", name: "a" })).rejects.toThrow("created all the same");
    expect([writes().length, thing.stored.id]).toEqual([1, "s/a"]);
    expect((await thing.up({ shelf: "s", name: "a" })).action).toBe("update");
  });
});

describe("a task", () => {
  const poll = {
    path: "/tasks/{uid}",
    parameters: { uid: ["taskUid"] },
    ...{ status: ["status"], success: ["succeeded"], failure: ["failed"], reason: ["error"] },
  };
  const inputs = { shelf: "s", name: "a" };

  /** Each write takes effect when its task is read for the second time, unless `task` says otherwise. */
  async function queued() {
    const resource = slot();
    for (const name of ["create", "update", "delete"])
      Object.assign(resource[name], { poll, ignoreReply: true });
    const served = await serve(resource);
    const task: any = {};
    served.habit((seen) => {
      if (!seen.line.startsWith("GET"))
        return Object.assign(task, { write: seen, polls: 0 }) && [202, { taskUid: 0 }];
      if (seen.line !== "GET /tasks/0") return undefined;
      if (++task.polls === 1 || task.answer)
        return [200, task.answer?.() ?? { status: "enqueued" }];
      const isGone = served.usual(task.write)[0] === 404;
      return [200, isGone ? { status: "failed", error: "No such slot." } : { status: "succeeded" }];
    });
    return { ...served, task };
  }

  test("is awaited for each write, and a delete of nothing succeeds", async () => {
    const { thing, objects } = await queued();
    await thing.up({ ...inputs, size: 1 });
    expect((await thing.up({ ...inputs, size: 2 })).outputs.size).toBe(2);
    const { stored } = thing;
    await thing.destroy();
    expect(objects.size).toBe(0);
    await Object.assign(thing, { stored }).destroy();
  });

  test("that is cut short leaves the id recorded", async () => {
    const { thing, task, provider } = await queued();
    task.answer = () => ({ status: "processing" });
    const creating = thing.up(inputs).catch((error) => error.message);
    await vi.waitFor(() => expect(task.polls).toBeGreaterThan(1), 20_000);
    await provider.close();
    expect(await creating).toContain("Gave up waiting for the task of PUT");
    expect(thing.stored.id).toBe("s/a");
  });

  test.each([
    ["made nothing", "Out of room.", false, undefined],
    ["met somebody else's object", "It already exists.", true, undefined],
    ["left a broken object", "Out of room.", true, "s/a"],
  ])("that failed and %s gives its reason, and the right record", async (_, error, exists, id) => {
    const { thing, task, objects } = await queued();
    task.answer = () => {
      if (exists) objects.set("/shelves/s/slots/a", {});
      return { status: "failed", error };
    };
    await expect(thing.up(inputs)).rejects.toThrow(`its task ended as "failed": ${error}`);
    expect(thing.stored?.id).toBe(id);
  });

  test("that the document does not describe is followed by its Location, to the object", async () => {
    const { thing, habit, objects } = await serve(
      numbered([], { create: operation("POST /things", ["name"]) }),
    );
    objects.set("/things/5", { id: 5, name: "a" });
    const polls = first(
      "GET /jobs/9",
      [202],
      [200, { status: "Running" }],
      [303, "", { location: "../things/5" }],
    );
    habit((seen) => (seen.body ? [202, "", { location: "jobs/9" }] : polls(seen)));
    expect((await thing.up({ name: "a" })).id).toBe("5");
  });

  test("that cannot be watched is awaited by reading the object", async () => {
    const { thing, habit, requests } = await created();
    const reads = first("GET", [200, { id: 1 }], [200, { id: 1 }], [404]);
    habit((seen) => reads(seen) ?? [202]);
    await thing.destroy();
    expect(requests).toHaveLength(4);
  });
});
