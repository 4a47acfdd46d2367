import assert from "node:assert";
import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret } from "../../src/testing.ts";
import { newPackage, serveThing } from "./support.ts";

async function failureOf(create, token: unknown = "none") {
  const { thing } = await serveThing({ inputs: { token: t.string() }, create });
  return thing.up({ token }).catch((error) => error.message);
}

describe.each([
  ["before a checkpoint", () => {}],
  ["after a checkpoint", ({ checkpoint }) => checkpoint({ id: "1" })],
])("%s", (_name, begin) => {
  test("a bug shows the author's line, and no secret", async () => {
    const message = await failureOf(function making(call) {
      begin(call);
      return call.missing[call.inputs.token];
    }, secret("Tr0ub4dor-horse"));
    expect(message).toMatch(/^Cannot read .*\[secret\].*\n {4}at making .*mistakes\.test\.ts:\d+/);
    expect(message).not.toMatch(/Tr0ub4dor|node_modules|node:/);
  });

  test("so does a failed assertion", async () => {
    const message = await failureOf((call) => {
      begin(call);
      assert.fail("Cannot happen.");
    });
    expect(message).toMatch(/^Cannot happen\.\n {4}at .*mistakes\.test\.ts:\d+/);
  });

  test("a thrown Response gives its status and reason, and no secret", async () => {
    const message = await failureOf((call) => {
      begin(call);
      throw new Response(`Token ${call.inputs.token} expired.\n`, {
        status: 401,
        statusText: "Unauthorized",
      });
    }, secret("Tr0ub4dor-horse"));
    expect(message).toBe("HTTP 401 Unauthorized: Token [secret] expired.");
  });
});

test.each([
  [new Error("Over quota."), "Over quota."],
  [new TypeError("fetch failed", { cause: new Error("refused") }), "fetch failed: refused"],
  [new Error("No luck", { cause: new Response("", { status: 503 }) }), "No luck: HTTP 503"],
  [new Response("x".repeat(9000), { status: 500 }), `HTTP 500: ${"x".repeat(2000)}…`],
])("an error that is no bug has no stack (%#)", async (thrown, message) => {
  expect(await failureOf(() => Promise.reject(thrown))).toBe(message);
});

test("a member that is left out of the provider draws a warning", () => {
  const pkg = newPackage();
  const define = (name) => pkg.resource(name, { inputs: {}, create: () => ({ id: "1" }) });
  const [kept, forgotten] = [define("Kept"), define("Forgotten")];
  expect(pkg.provider([kept]).warnings?.()).toMatchObject([
    {
      code: "provider/not-served",
      severity: "warning",
      message: expect.stringContaining("acme:index:Forgotten"),
    },
  ]);
  expect(pkg.provider([kept, forgotten]).warnings?.()).toEqual([]);
});

describe("a field that is returned beside the outputs", () => {
  async function warningsOf(handlers) {
    const { provider, thing } = await serveThing({
      inputs: { size: t.integer() },
      outputs: { url: t.string().optional() },
      read: () => ({}),
      update() {},
      ...handlers,
    });
    await thing.up({ size: 1 });
    await thing.up({ size: 2 });
    await thing.refresh();
    return provider.logs.filter(({ level }) => level === "warn").map(({ message }) => message);
  }

  test.each([
    ["create", { id: "1", url: "a" }, "url", "{ id, outputs }"],
    ["update", { size: 2, url: "a" }, "url", "{ outputs }"],
    ["read", { id: "id-1", size: 3, url: "a" }, "size, url", "{ inputs, outputs }"],
  ])("draws a warning, from %s", async (handler, result, names, form) => {
    expect(await warningsOf({ [handler]: () => result })).toEqual([
      `The provider's ${handler} returned ${names} outside its outputs, so that is not recorded. It should return ${form}.`,
    ]);
  });

  test.each([[{ size: 2, etag: "x" }], [new Response("")], ["done"], [true]])(
    "does not, in a service's reply that says nothing new (%#)",
    async (reply) => expect(await warningsOf({ update: () => reply })).toEqual([]),
  );
});
