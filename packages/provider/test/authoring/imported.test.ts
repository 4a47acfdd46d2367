// What an import could not read is a guess, and a real object is never replaced on a guess.
import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret, unknown } from "../../src/testing.ts";
import { serveLive } from "./support.ts";

const text = t.string();
const hidden = text.writeOnly();
const Login = t.object("Login", { user: text, key: text });

async function imported(type, found, options = {}) {
  const served = await serveLive({ name: text, x: type }, options);
  served.live.inputs = { name: "a", ...(found !== undefined && { x: found }) };
  await served.thing.import("id-1");
  return served;
}

describe.each([
  ["replaces", (type) => [type.replaceOnChanges(), {}]],
  ["has no update", (type) => [type, { update: undefined }]],
])("an input that %s", (_name, replacing) => {
  const user = { user: "u" };

  test.each([
    ["is required", text, undefined, (key) => key],
    ["is a required secret", text.secret(), undefined, (key) => key],
    ["is required in an object", Login, user, (key) => ({ ...user, key })],
    ["is required in a set", t.set(Login), [user], (key) => [{ ...user, key }]],
    ["is write-only with a default", hidden.default("none"), undefined, (key) => key],
    [
      "is all that its object holds",
      t.object("Key", { key: hidden }).optional(),
      undefined,
      (key) => ({ key }),
    ],
  ])("and %s is taken from the program, once", async (_name, type, found, around) => {
    const [field, options] = replacing(type);
    const { thing, plan, called } = await imported(field, found, options);
    const given = (key) => ({ name: "a", x: around(key) });
    expect(await plan(given(unknown()))).toEqual(["update"]);
    await thing.up(given("first key"));
    await thing.refresh();
    expect([await plan(given("first key")), called()]).toEqual([["none"], []]);
    expect((await plan(given("second key")))[0]).toBe("replace");
  });

  test.each([
    ["differs", Login, user, { user: "v", key: "k" }],
    ["is not known yet", Login, user, { user: unknown(), key: "k" }],
    ["is optional", Login.optional(), undefined, { ...user, key: "k" }],
    ["has another member", t.set(Login), [], [{ ...user, key: "k" }]],
  ])("still replaces if what can be read %s", async (_name, type, found, x) => {
    const [field, options] = replacing(type);
    const { plan } = await imported(field, found, options);
    expect((await plan({ name: "a", x }))[0]).toBe("replace");
  });
});

test("an equals that is promised the write-only field still decides for the others", async () => {
  const Caseless = t
    .object("Caseless", { user: text, key: hidden })
    .equals((a, b) => a.user.toLowerCase() === b.user.toLowerCase() && a.key === b.key);
  const { plan } = await imported(Caseless.replaceOnChanges(), { user: "U" });
  expect(await plan({ name: "a", x: { user: "u", key: "k" } })).toEqual(["update"]);
});

test("an input that read gives only among the outputs has been read", async () => {
  const { thing, live, plan } = await serveLive({ zone: text.replaceOnChanges() });
  live.outputs = { zone: "a" };
  await thing.import("id-1");
  expect([await plan({ zone: "a" }), await plan({ zone: "b" })]).toEqual([
    ["none"],
    ["replace", "add zone"],
  ]);
});

test("a write-only input is sent though it shares a secret with one that replaces", async () => {
  const Keys = t.object("Keys", { user: text, seed: hidden.replaceOnChanges(), password: hidden });
  const { thing, calls } = await imported(Keys, { user: "u" });
  const x = { user: "u", seed: "the seed", password: "the password" };
  await thing.up({ name: "a", x: secret(x) });
  expect(calls).toMatchObject([["update", { inputs: { x } }]]);
});

test("the user is told of an imported value that is left out, and how to remove it", async () => {
  const { thing, provider, plan } = await imported(text.optional(), "kept");
  expect([await plan({ name: "a", x: "kept" }), provider.logs]).toEqual([["none"], []]);
  expect((await thing.up({ name: "a" })).action).toBe("none");
  await thing.up({ name: "a", x: "kept" });
  expect(await plan({ name: "a" })).toEqual(["update", "delete x"]);
  expect(provider.logs).toEqual([
    { level: "info", message: expect.stringContaining("leaves out imported values, in x.") },
  ]);
});
