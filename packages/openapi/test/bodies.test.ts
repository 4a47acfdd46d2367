// What creates and updates send, from a document to the wire.
import { describe, expect, test } from "vitest";
import { list, object, thing as resourceOf, text, things, whole } from "./reading/support.ts";
import { THING } from "./runtime/support.ts";
import { provide } from "./support.ts";

/** A service with one object, which a PUT replaces and a PATCH merges at its top. */
async function serving(
  paths,
  method = "patch",
  { take = (x) => x, show = (x) => x, given }: any = {},
) {
  const { patch, ...rest } = paths["/things/{id}"];
  const service = { live: {} as any };
  const served = await provide(
    { ...paths, "/things/{id}": { ...rest, [method]: patch } },
    ({ line, body }) => {
      if (body)
        service.live = { ...(line.startsWith("PATCH") && service.live), ...take(body), id: 1 };
      return [line.startsWith("POST") ? 201 : 200, show(service.live)];
    },
    given,
  );
  return { ...served, service, bodies: () => served.writes().map(({ body }) => body) };
}

const plain = (fields) => things(object(fields), object({ id: whole, ...fields }));

describe("a field beside the envelope", () => {
  const sent = object({ name: text });
  const shown = object({ id: whole, name: text });
  const wrapped = object({ thing: sent });
  const habits = { take: (body) => body.thing ?? body, show: (thing) => ({ thing }) };

  test.each([
    ["the path's id", wrapped, object({ thing: sent, id: whole }, ["id"]), { id: 1 }],
    [
      "a field of the envelope too",
      wrapped,
      object({ thing: sent, name: text }, ["name"]),
      { name: "b" },
    ],
    ["an option, where the create has none", sent, object({ thing: sent, mask: text }), {}],
  ])("of an update may be %s", async (_, body, edit, beside) => {
    const paths = things(body, object({ thing: shown }), { edit });
    const { thing, bodies } = await serving(paths, "patch", habits);
    await thing.up({ name: "a" });
    expect((await thing.up({ name: "b" })).action).toBe("update");
    expect(bodies()[1]).toEqual({ thing: { name: "b" }, ...beside });
  });

  test.each([[["org"]], [[]]])("of a create is an input like the others (%j)", async (required) => {
    const body = object({ thing: sent, org: text }, required);
    const paths = things(body, object({ thing: shown }), { edit: wrapped });
    const { thing, bodies } = await serving(paths, "patch", habits);
    await thing.up({ name: "a", org: "o" });
    await thing.up({ name: "b", org: "o" });
    expect(bodies()).toEqual([{ thing: { name: "a" }, org: "o" }, { thing: { name: "b" } }]);
    expect((await thing.preview({ name: "b", org: "p" })).action).toBe("replace");
  });

  test.each([false, true])(
    "is none if the reply has both as fields (wrapped: %s)",
    async (wraps) => {
      const fields = { kind: text, data: object({ a: text, b: text, c: text }) };
      const reply = object({ uuid: text, ...fields });
      const paths = things(object(fields), wraps ? object({ policy: reply }) : reply);
      const { inputs, create } = await resourceOf(paths);
      expect([inputs.map(({ key }) => key), create.body.envelope]).toEqual([
        ["kind", "data"],
        undefined,
      ]);
    },
  );
});

describe.each(["patch", "put"])("an update by %s", (method) => {
  const choice = {
    oneOf: [
      object({ type: text, url: text, retries: whole, note: text }, ["type", "url"]),
      object({ type: text, address: text }, ["type", "address"]),
    ],
  };

  test("to another variant sends nothing of the first", async () => {
    const { thing, bodies, service } = await serving(plain({ target: choice }), method);
    await thing.up({ target: { type: "http", url: "u", note: "n" } });
    service.live.target.retries = 3;
    const mail = { target: { type: "mail", address: "m" } };
    await thing.up(mail);
    expect(bodies().slice(1)).toEqual([mail]);
  });

  test("clears a variant's member only if leaving it out has not", async () => {
    const paths = things(choice, { allOf: [object({ id: whole }), choice] });
    const { thing, bodies } = await serving(paths, method, {
      show: (live) => ({ ...live, note: live.note?.toUpperCase() }),
    });
    await thing.up({ type: "http", url: "u", note: "n" });
    const rest = { type: "http", url: "u" };
    await thing.up(rest);
    expect(bodies().slice(1)).toEqual(method === "put" ? [rest] : [rest, { ...rest, note: "" }]);
  });

  test("does not clear with a value that the document forbids", async () => {
    const fields = {
      size: { ...whole, minimum: 1 },
      code: { ...text, minLength: 1 },
      day: { ...text, format: "date" },
      ports: { ...list(whole), minItems: 1 },
    };
    const { thing, bodies } = await serving(plain(fields), method);
    await thing.up({ size: 2, code: "c", day: "2026-01-01", ports: [1] });
    await thing.up({});
    const nulls = { size: null, code: null, day: null, ports: null };
    expect(bodies()[1]).toEqual(method === "put" ? {} : nulls);
  });

  test("follows the create for a nested member that only it takes", async () => {
    const limits = object({ cpu: whole, disk: whole });
    const made = object({ limits: object({ cpu: whole }) });
    const paths = things(made, object({ id: whole, limits }), { edit: object({ limits }) });
    const [some, all] = [{ limits: { cpu: 1 } }, { limits: { cpu: 1, disk: 5 } }];
    const { thing, provider, bodies } = await serving(paths, method);
    await thing.up(all);
    await provider.resource(THING, "other").up(some);
    expect(bodies()).toEqual([some, all, some]);
  });
});

test.each([
  [text, text, "u1"],
  [{ ...text, description: "The owner's name." }, text, "Ann"],
  [text, whole, "Ann"],
])("%j that returns as an object with the id %j is read as %s", async (owner, id, value) => {
  const paths = things(object({ owner }), object({ id: whole, owner: object({ id, name: text }) }));
  const show = () => ({ id: 1, owner: { id: id === text ? "u1" : 7, name: "Ann" } });
  const { thing } = await serving(paths, "patch", { show });
  await thing.import("1");
  expect((await thing.preview({ owner: value })).action).toBe("none");
});

describe("in free-form data", () => {
  const labels = {
    type: "object",
    additionalProperties: text,
    description: "Do not put secrets here.",
  };
  const paths = plain({ labels, config: { type: "object" }, steps: list(object({ with: {} })) });
  const inputs = {
    labels: { team: "red", API_KEY: "first-9f3a" },
    config: { db: [{ host: "h", password: "second-77c1" }], require_password: true, max_tokens: 9 },
    steps: [{ with: { clientSecret: "third-0b2e" } }],
  };

  test("a value is secret if its key is named so, in inputs, outputs and imports", async () => {
    const { thing, provider, bodies } = await serving(paths);
    const secrets = ["config.db[0].password", "labels.API_KEY", "steps[0].with.clientSecret"];
    const imported = provider.resource(THING, "imported");
    for (const step of [
      () => thing.up(inputs),
      () => thing.refresh(),
      () => imported.import("1"),
    ]) {
      expect((await step()).secrets).toEqual(secrets);
    }
    expect(JSON.stringify([thing.stored, imported.stored])).not.toMatch(/first|second|third/);
    expect(bodies()).toEqual([inputs]);
    expect((await thing.preview(inputs)).action).toBe("none");
  });

  test("the config can say that it is not", async () => {
    const given = { fields: { labels: { secret: false } } };
    const { thing } = await serving(paths, "patch", { given });
    expect((await thing.up({ labels: inputs.labels })).secrets).toEqual([]);
  });
});
