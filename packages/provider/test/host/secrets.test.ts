import { archive, asset, isSecret, secret, unknown } from "@corbel/values";
import { expect, test } from "vitest";
import { PartialStateError } from "../../src/host/errors.ts";
import { SecretCopies } from "../../src/host/secret-copies.ts";
import { secretsIn } from "../../src/host/secrets-in.ts";
import { Session } from "../../src/host/session.ts";

const PASSWORD = "Tr0ub4dor-horse";
const url = `db://app:${PASSWORD}@host`;
const resource = { urn: "", type: "demo:index:Thing", name: "a", id: "1", ignoreChanges: [] };

function sessionOf(handlers: object) {
  const provider = { version: "1.0.0", schema: () => "", ...handlers };
  return new Session(provider, () => {});
}

test("secrets are found in files, in keys and in a cycle, but not in the record", () => {
  const loop: any = { pin: 42 };
  loop.again = [loop, loop];
  const files = archive({ assets: { "id.pem": asset({ text: "key" }) } });
  const value = { a: secret("one"), b: secret(loop), c: secret(files), __corbel: secret("all") };
  expect(secretsIn(value)).toEqual([
    "one",
    { text: "pin" },
    { text: "42", name: "pin" },
    { text: "again" },
    { text: "id.pem" },
    { text: "key", name: "id.pem" },
  ]);
});

test("an output that holds a secret from anywhere is secret, unless the user wrote it", () => {
  const outputs = {
    made: secret("generated"),
    urls: ["db://generated@host", "db://p%40ssword@host", "db://retired-1@host", "db://host"],
    header: `Basic ${btoa("configured")}`,
    file: asset({ text: "configured" }),
    byKey: { nested: { "p@ssword": 1 } },
    numbers: [48151623, 5432],
    same: "configured too",
    later: unknown(),
  };
  const given = {
    inputs: { a: secret("p@ssword"), b: secret(48151623), c: secret(5432), same: outputs.same },
    state: { old: secret("retired-1") },
  };
  expect(new SecretCopies([{ key: secret("configured") }]).mark(outputs, given)).toEqual({
    ...outputs,
    urls: [...outputs.urls.slice(0, 3).map(secret), "db://host"],
    header: secret(outputs.header),
    file: secret(outputs.file),
    byKey: { nested: secret(outputs.byKey.nested) },
    numbers: [secret(48151623), 5432],
  });
});

test("a marked copy does not make its other parts secret in turn", () => {
  const copies = new SecretCopies();
  const inputs = { password: secret(PASSWORD) };
  const outputs = { node: "9f8e7d6c5b", login: `node=9f8e7d6c5b password=${PASSWORD}` };
  const state = copies.mark(outputs, { inputs });
  expect(state).toEqual({ ...outputs, login: secret(outputs.login) });
  expect(copies.mark(state, { inputs, state })).toBe(state);
});

test.each([
  ["an ordinary value", { region: "us-east-1", arn: "arn:aws:s3:us-east-1:1" }],
  ["a document", { body: JSON.stringify({ key: "Name", url }), title: "Name of it" }],
  ["a map's key", { users: { [PASSWORD]: "9f8e7d6c5b" }, first: "9f8e7d6c5b" }],
])("a copy in %s marks at a refresh and an update what it did at first", async (_, outputs) => {
  const inputs = { env: secret({ REGION: "us-east-1", PASSWORD }) };
  for (const isSetting of [false, true]) {
    const answer = () => ({ id: "1", state: outputs });
    const session = sessionOf({ create: answer, read: answer, update: answer });
    await session.configure(isSetting ? inputs : {});
    const request = { ...resource, inputs: isSetting ? {} : inputs, preview: false };
    const { state } = await session.create(request);
    expect(Object.values(state).map(isSecret)).toEqual([true, false]);
    expect((await session.read({ ...request, state }))?.state).toEqual(state);
    expect((await session.update({ ...request, state })).state).toEqual(state);
  }
});

test("nor does a copy of a secret output mark more once it is stored", () => {
  const outputs = {
    made: secret({ REGION: "us-east-1", PASSWORD }),
    region: "us-east-1",
    body: JSON.stringify({ key: "Name", url }),
    title: "Name of arn:aws:s3:us-east-1:1",
  };
  const state = new SecretCopies().mark(outputs, {});
  expect(Object.values(state).map(isSecret)).toEqual([true, true, true, false]);
  expect(new SecretCopies().mark(state, { state })).toBe(state);
});

test("a secret output that holds a copy still gives away its own password", () => {
  const outputs = { dsn: secret(`${url}?token=9f8e7d6c5b`), header: "Bearer 9f8e7d6c5b" };
  const { header } = new SecretCopies().mark(outputs, { inputs: { a: secret(PASSWORD) } });
  expect(header).toEqual(secret(outputs.header));
});

test("an id holds no secret in a name that the user gave in the open, unless it is a password", () => {
  const isInId = (inputs) => new SecretCopies().markCreated("shop", {}, { inputs }).isInId;
  expect(isInId({ env: secret({ APP: "shop" }) })).toBe(true);
  expect(isInId({ env: secret({ APP: "shop" }), name: "shop" })).toBe(false);
  expect(isInId({ password: secret("shop"), name: "shop" })).toBe(true);
});

test("a map's key may have the name of a record", () => {
  expect(secretsIn([{ tags: { __meta: secret("one") }, __meta: secret("all") }])).toEqual(["one"]);
});

test("a stored copy is exposed only by a secret that an update would know of", () => {
  const outputs = { name: PASSWORD, url };
  const given = { inputs: {}, state: { ...outputs, name: secret(PASSWORD) } };
  expect(new SecretCopies().isExposed(given, outputs)).toBe(false);
  expect(new SecretCopies().isExposed(given, given.state)).toBe(true);
});

test("copies are marked in a preview, and in what a failed call leaves behind", async () => {
  const session = sessionOf({
    create({ preview }) {
      if (preview) return { id: "", state: { url } };
      throw new PartialStateError("half made", { id: "1", state: { url } });
    },
    update: () => ({ state: { url } }),
  });
  const inputs = { password: secret(PASSWORD) };
  const state = { url: secret(url) };
  expect((await session.create({ ...resource, inputs, preview: true })).state).toEqual(state);
  const error = await session
    .create({ ...resource, inputs, preview: false })
    .catch((thrown) => thrown);
  expect(error.resource.state).toEqual(state);
  for (const preview of [true, false]) {
    const request = { ...resource, state: {}, inputs: {}, oldInputs: inputs, preview };
    expect(await session.update(request)).toEqual({ state });
  }
});

test("a function's argument that only its type calls secret marks its copies", async () => {
  const session = sessionOf({
    invoke({ args }, { conceal }) {
      conceal({ password: secret(args.password) });
      return { result: { echo: args.password } };
    },
  });
  const request = { token: "", args: { password: PASSWORD }, dependencies: {}, preview: false };
  expect((await session.invoke(request)).result).toEqual({ echo: secret(PASSWORD) });
});

test("a secret that one call returned is cut from a later one's failures, paths included", async () => {
  const session = sessionOf({
    read: () => ({ id: "1", state: { session: secret(PASSWORD) } }),
    check: ({ inputs }) => ({ inputs, failures: [{ path: ["tags", PASSWORD], reason: url }] }),
  });
  await session.read({ ...resource, state: {} });
  const request = { ...resource, inputs: {}, oldInputs: {}, randomSeed: new Uint8Array() };
  expect((await session.check(request)).failures).toEqual([
    { path: ["tags", "[secret]"], reason: "db://app:[secret]@host" },
  ]);
});
