import { inspect } from "node:util";
import { asset, secret } from "@corbel/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../src/host/redaction.ts";

test("no secret survives, however secrets overlap", () => {
  const text = (minLength) =>
    fc.string({ unit: fc.constantFrom("a", "b", '"', " ", "\n"), minLength });
  const secrets = fc.array(
    text(4).filter((value) => value.trim() !== ""),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(secrets, text(0), (values, filler) => {
      const result = redact(values.join(filler), [{ list: secret(values) }]);
      for (const value of values) expect(result).not.toContain(value);
    }),
  );
});

test("a secret is hidden as JSON, in a URL and line by line", () => {
  const key = `-----BEGIN-----\n${"A".repeat(64)}\n${"B".repeat(64)}\n`;
  const values = [secret('p"a ss/'), secret(asset({ text: key }))];
  expect(redact(JSON.stringify({ p: 'p"a ss/' }), values)).toBe('{"p":"[secret]"}');
  expect(redact(`db://ann:${encodeURIComponent('p"a ss/')}@host`, values)).toBe(
    "db://ann:[secret]@host",
  );
  expect(redact(inspect({ key }), values)).not.toMatch(/AAAA|BBBB/);
});

test("a secret is hidden however Node, Go or a URL escapes it", () => {
  const password = 'a"b\\c<d>&(e) f*~';
  const url = Object.assign(new URL("db://ann@host"), { password });
  for (const [printed, hidden] of [
    [inspect({ password }), "{ password: '[secret]' }"],
    [url.href, "db://ann:[secret]@host"],
    [`${new URLSearchParams({ password })}`, "password=[secret]"],
    [JSON.stringify(JSON.stringify(password)), '"\\"[secret]\\""'],
    [String.raw`"a\"b\\c\u003cd\u003e\u0026(e) f*~"`, '"[secret]"'],
    ["a%22b%5Cc%3Cd%3E%26%28e%29+f%2A~", "[secret]"],
  ]) {
    expect(redact(printed!, [secret(password)])).toBe(hidden);
  }
});

test("a secret is hidden when Node prints only its start", () => {
  const token = Array.from({ length: 3000 }, (_, index) => index).join("");
  expect(redact(inspect(token), [secret(token)])).toMatch(/^'\[secret\]'\.\.\. \d+ more/);
});

test("a short secret is hidden only where it stands alone", () => {
  expect(redact("pin 42 for 1420", [secret(42), secret(""), "for"])).toBe("pin [secret] for 1420");
});
