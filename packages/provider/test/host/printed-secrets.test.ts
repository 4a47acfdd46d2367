import { PassThrough } from "node:stream";
import { inspect } from "node:util";
import { SecretMemory } from "@corbel/diagnostics/redaction";
import { secret, type Value } from "@corbel/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guardOutput } from "../../src/host/guarded-output.ts";
import { secretsIn } from "../../src/host/secrets-in.ts";

/** What comes out of a guarded stream, when `text` is written to it in pieces. */
function print(value: Value, text: string, cuts: number[]): string {
  const memory = new SecretMemory();
  memory.remember(secretsIn(value));
  const printed: string[] = [];
  const stream = { write: (chunk) => printed.push(chunk) > 0 };
  const finish = guardOutput(stream, (lines) => memory.redact(lines));
  const bytes = Buffer.from(text);
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  ends.forEach((end, index) => {
    stream.write(bytes.subarray(ends[index - 1] ?? 0, end));
  });
  finish();
  return printed.join("");
}

const characters = (set: string, minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...set), minLength, maxLength });

/** A generated password: with a digit between letters every so often, so that it is no word. */
const telling = fc
  .array(
    fc.tuple(
      characters("ABQXZbdkmqz", 1, 1),
      characters("0123456789", 1, 1),
      characters("ABQXZbdkmqz", 1, 1),
      characters("Aq7-_+/=.:;,!?#$%&@*~'\"\\<>(){} éß字😀", 0, 3),
    ),
    { minLength: 3, maxLength: 10 },
  )
  .map((groups) => `${groups.flat().join("")}Z`);

const HOLDERS: ((part: string) => Value)[] = [
  (part) => part,
  (part) => ({ setting: [part] }),
  (part) => ({ [part]: true }),
  (part) => JSON.stringify({ auths: [{ token: part }] }),
  (part) => JSON.stringify({ note: JSON.stringify({ [part]: 1 }) }, null, 2),
  (part) => `amqps://app:${encodeURIComponent(part)}@mq.test/`,
  (part) => `https://mq.test/?token=${encodeURIComponent(part)}`,
  (part) => `user: app\npassword: ${part}\n`,
  (part) => `first line\n${part}\nlast line`,
  (part) => (part.includes(" ") ? part : `Bearer ${part}`),
];

const json = (text: string) => JSON.stringify(text).slice(1, -1);
const base64 = (before: string, encoding: "base64" | "base64url") => (text: string) =>
  Buffer.from(before + text).toString(encoding);

const ENCODINGS: ((text: string) => string)[] = [
  (text) => text,
  json,
  (text) => json(json(text)),
  (text) =>
    json(text).replace(
      /[^ -~]|[<>&]/g,
      (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  (text) => inspect(text, { breakLength: Infinity }).slice(1, -1),
  encodeURIComponent,
  encodeURI,
  (text) => encodeURIComponent(json(text)),
  (text) => new URLSearchParams({ "": text }).toString().slice(1),
  ...["", "a", "a:"].flatMap((before) => [base64(before, "base64"), base64(before, "base64url")]),
  (text) => encodeURIComponent(base64("", "base64")(text)),
];

const unrelated = fc
  .array(
    fc.oneof(
      // None that a password has: URL-encoded, one such character is eight of the secret's.
      fc.constantFrom("token", "password", "auths", "https://mq.test/", "naïve", "本", "𝄞", "\n"),
      fc.lorem(),
      fc.uuid(),
      fc.base64String(),
    ),
  )
  .map((words) => words.join(" "));

const hidden = fc.record({
  part: telling,
  hold: fc.constantFrom(...HOLDERS),
  encode: fc.constantFrom(...ENCODINGS),
  before: unrelated,
  after: unrelated,
  cuts: fc.array(fc.nat()),
});

test("no eight characters of a telling part survive, and the text around it is unchanged", () => {
  const quoting = fc.constantFrom("holder", "part", "piece");
  fc.assert(
    fc.property(hidden, quoting, fc.nat(), (given, what, from) => {
      const { part, hold, encode, before, after, cuts } = given;
      const holder = hold(part);
      const letters = [...part];
      const piece = letters
        .slice(from % (letters.length - 7))
        .slice(0, 8 + (from % 5))
        .join("");
      const whole = typeof holder === "string" ? holder : part;
      const quoted = encode({ holder: whole, part, piece }[what]);

      const [start, middle = "", end] = print(
        secret(holder),
        `${before} «${quoted}» ${after}`,
        cuts,
      ).split(/[«»]/);
      expect([start, end]).toEqual([`${before} `, ` ${after}`]);
      expect(middle).toContain("[secret]");
      const spelt = encode(part);
      for (let at = 0; at + 8 <= spelt.length; at++)
        expect(middle).not.toContain(spelt.slice(at, at + 8));
      // Where a document's lines are written apart, its punctuation and its fields' names may stay.
      const isWhole = what !== "holder" || !quoted.includes("\n");
      const frame = isWhole ? "" : encode(hold("") as string);
      expect(middle.replaceAll("[secret]", "").length).toBeLessThan(frame.length + 8);
    }),
  );
});

test("text with no secret in it is unchanged", () => {
  fc.assert(
    fc.property(hidden, ({ part, hold, encode, before, after, cuts }) => {
      const text = before + encode(after);
      expect(print(secret(hold(part)), text, cuts)).toBe(text);
    }),
  );
});

test("a write's encoding and callback are honoured, and an endless line is let out", () => {
  const written: string[] = [];
  const stream: any = {
    write(text, done) {
      written.push(text);
      done?.();
    },
  };
  guardOutput(stream, (text) => text.toUpperCase());
  let calls = 0;
  stream.write("61", "hex", () => calls++);
  stream.write("b\nc", () => calls++);
  expect([written.join(""), calls]).toEqual(["AB\n", 2]);
  stream.write("d".repeat(2 ** 22));
  expect(written.at(-1)).toHaveLength(2 ** 22 + 1);
});

test("what `end` writes is redacted, with the unfinished line before it", async () => {
  const stream = new PassThrough();
  guardOutput(stream, (text) => text.replace("hunter2", "[secret]"));
  stream.write("a hun");
  await new Promise<void>((done) => stream.end("ter2", done));
  expect(String(stream.read())).toBe("a [secret]");
});
