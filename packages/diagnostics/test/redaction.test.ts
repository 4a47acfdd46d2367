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

test("a secret is hidden within a longer base64 text, but for the characters at its edges", () => {
  const long = secrets.filter((secret) => Buffer.byteLength(secret) >= 6);
  fc.assert(
    fc.property(fc.string(), long, fc.string(), (before, secret, after) => {
      const text = Buffer.from(before + secret + after).toString("base64");
      const shown = redact(text, spellingsOf(secret, text.length)).replaceAll("[secret]", "");
      const hidden = text.length - shown.length;
      expect(hidden).toBeGreaterThan((Buffer.byteLength(secret) * 4) / 3 - 2);
    }),
  );
});

test.each([
  ["by encodeURI", (text) => encodeURI(`http://host/${text}`), "http://host/[secret]"],
  ["in a URL's path", (text) => new URL(`http://host/${text}`).href, "http://host/[secret]"],
  ["in a URL's query", (text) => new URL(`http://host/?${text}`).href, "http://host/?[secret]"],
  ["by Go's PathEscape", () => "p@ss%20w%2Ford+%C3%A9%27%25", "[secret]"],
])("a secret is hidden when escaped %s", (_how, spell, expected) => {
  const secret = "p@ss w/ord+é'%";
  expect(redact(spell(secret), spellingsOf(secret))).toBe(expected);
});

test("a short secret is hidden only where it stands alone, and a blank one never", () => {
  expect(redact("port 80 of 8080", ["80", " ", ""])).toBe("port [secret] of 8080");
});
