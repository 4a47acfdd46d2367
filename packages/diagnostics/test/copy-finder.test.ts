import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { CopyFinder } from "../src/redaction.ts";

const PASSWORD = "Tr0ub4dor-horse";

test.each([
  ["Go's query", "https://host/?key=p%21+%3C%C3%A9%3E%26%22%2B"],
  ["Go's user and password", "db://me:p%21%20%3C%C3%A9%3E&%22+@host/100%"],
  ["Go's JSON", String.raw`{"key":"p! \u003cé\u003e\u0026\"+"}`],
  ["base64 of JSON", Buffer.from(JSON.stringify({ key: 'p! <é>&"+' })).toString("base64")],
  ["base64 in base64", btoa(`{"auth":"${Buffer.from('me:p! <é>&"+').toString("base64")}"}`)],
  ...["", "a", "ab", "abc"].flatMap((user) =>
    (["base64", "base64url"] as const).map((encoding) => [
      `${encoding}, after "${user}"`,
      `key_${Buffer.from(`${user}p! <é>&"+ and more`).toString(encoding)}`,
    ]),
  ),
])("a copy is recognised in %s", (_form, copy) => {
  expect(new CopyFinder(['p! <é>&"+']).isIn(copy!)).toBe(true);
  expect(new CopyFinder(['p! <è>&"+']).isIn(copy!)).toBe(false);
});

test("a part is a copy, and a piece of one is not", () => {
  const finder = new CopyFinder([`amqps://app:${PASSWORD}@mq.test/`]);
  expect(finder.isIn(`login ${PASSWORD}`)).toBe(true);
  for (const text of ["Tr0ub4dor", "amqps://app@mq.test/", "mq.test", "app"]) {
    expect(finder.isIn(text)).toBe(false);
  }
});

test.each([
  ["test", ["nginx:latest", "latest-build", "nginx:test", "test", "a test"], []],
  ["us-east-1", ["arn:aws:s3:us-east-1:1", "s3.us-east-1.test"], ["us-east-1"]],
  ["marmot", ["marmots", "marmot-1"], ["db://app:marmot@host", "pw=marmot", '{"a":"marmot"}']],
  ["https://push.test/ops", ["https://push.test/ops/1"], ["https://push.test/ops"]],
  ["id=4711", ["pid=47110"], ["id=4711"]],
  ["application/json", ["application/json"], []],
  [
    "https://sqs.test/123456789012/a",
    ["arn:aws:sqs::123456789012:b"],
    ["https://sqs.test/123456789012/a"],
  ],
  [`"${PASSWORD}"`, [], [`db://app:${PASSWORD}@host`]],
  ["5432", ["5432", "host:5432"], []],
])("the map's value %j marks only where it is plainly meant", (text, unrelated, copies) => {
  const finder = new CopyFinder([{ name: "SETTING", text }]);
  expect([...unrelated, ...copies].filter((output) => finder.isIn(output))).toEqual(copies);
});

test("a short password marks where it stands alone", () => {
  const finder = new CopyFinder(["abcd", "xyz"]);
  const copies = ["db://app:abcd@host", "use abcd", `Basic ${btoa("app:abcd")}`];
  expect(["abcdef", "xyz", ...copies].filter((output) => finder.isIn(output))).toEqual(copies);
});

test("the labels in a credentials file, and what the user wrote in the open, mark nothing", () => {
  const file = { project_id: "shop-481516", token_uri: "https://auth.test/token", x: "9f8e7d6c5b" };
  const finder = new CopyFinder([JSON.stringify({ ...file, private_key: PASSWORD })]);
  expect(finder.isIn("projects/shop-481516 https://auth.test/token")).toBe(false);
  expect(finder.isIn("at/9f8e7d6c5b")).toBe(true);
  const open = new Set(["9f8e7d6c5b", PASSWORD]);
  expect(finder.isIn("at/9f8e7d6c5b", open)).toBe(false);
  expect(finder.isIn(`at/${PASSWORD}`, open)).toBe(true);
});

test("of a derived secret, only the whole and its credentials count", () => {
  const secret = `node=9f8e7d6c5b password=${PASSWORD}`;
  const finder = new CopyFinder([], [secret]);
  expect([secret, PASSWORD, "9f8e7d6c5b"].map((text) => finder.isIn(text))).toEqual([
    true,
    true,
    false,
  ]);
});

test("a public key is no copy of its private key, however it is wrapped", () => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const pem = String(privateKey.export({ type: "pkcs1", format: "pem" }));
  const finder = new CopyFinder([pem]);
  expect(finder.isIn(publicKey.export({ type: "spki", format: "der" }).toString("base64"))).toBe(
    false,
  );
  expect(finder.isIn(privateKey.export({ type: "pkcs1", format: "der" }).toString("base64"))).toBe(
    true,
  );
  expect(finder.isIn(JSON.stringify({ pem }))).toBe(true);
});
