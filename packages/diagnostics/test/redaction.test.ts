import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact, spellingsOf } from "../src/redaction.ts";

const secrets = fc.string({ unit: "grapheme", minLength: 4 }).filter((text) => text.trim() !== "");

test.each([
  ["plain", (text) => text],
  ["as JSON", (text) => JSON.stringify(text).slice(1, -1)],
  ["as Node prints it", (text) => inspect(text).slice(1, -1)],
  ["in a URL", encodeURIComponent],
  ["in base64", (text) => Buffer.from(text).toString("base64")],
])("a secret is hidden %s", (_how, spell) => {
  fc.assert(
    fc.property(secrets, (secret) => {
      const text = spell(secret);
      expect(redact(`\0${text}\0`, spellingsOf(secret, text.length))).toBe("\0[secret]\0");
    }),
  );
});

test("a short secret is hidden only where it stands alone, and a blank one never", () => {
  expect(redact("port 80 of 8080", ["80", " ", ""])).toBe("port [secret] of 8080");
});
