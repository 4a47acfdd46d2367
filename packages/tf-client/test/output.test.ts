import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OutputTail } from "../src/output-tail.ts";
import { Secrets } from "../src/secrets.ts";
import { block, blockValue, child, text } from "./support.ts";

function tailOf(...chunks: (string | Buffer)[]): string {
  const tail = new OutputTail();
  for (const chunk of chunks) tail.write(Buffer.from(chunk));
  return tail.text();
}

function knowing(...texts: string[]): Secrets {
  const secrets = new Secrets();
  for (const secret of texts) secrets.add(secret);
  return secrets;
}

describe("the tail of stderr", () => {
  test("leaves out logs, which may quote anything", () => {
    const logs = '{"@level":"debug","@message":"x"}\n2026/01/02 03:04:05 [DEBUG] y\n';
    expect(tailOf(logs, "out of ", Buffer.of(0xc3), Buffer.of(0xa9), "ther")).toBe("out of éther");
  });

  test("is the end of the output, or the start of a panic", () => {
    const lines = Array.from({ length: 100 }, (_, index) => `line ${index}\n`).join("");
    expect(tailOf(lines)).toMatch(/^line 70\n.*line 99$/s);
    expect(tailOf(lines, "panic: why\n", lines)).toMatch(/^panic: why\nline 0\n.*line 28$/s);
  });

  test("never holds part of a line", () => {
    expect(tailOf(`${"x".repeat(70_000)}hun`, "ter2\nlast")).toBe("last");
  });
});

describe("redaction", () => {
  test("leaves no secret, whether plain, quoted or in a URL", () => {
    const secret = fc.stringMatching(/^[A-Z][ -~]{3,12}$/);
    fc.assert(
      fc.property(fc.array(secret, { minLength: 1, maxLength: 3 }), (texts) => {
        const printed = texts
          .flatMap((one) => [one, JSON.stringify(one), encodeURIComponent(one)])
          .join(" ");
        expect(knowing(...texts).redact(`got ${printed}.`)).not.toMatch(/[A-Z]/);
      }),
    );
  });

  test("knows how Go escapes a URL", () => {
    expect(knowing("p (w)*!").redact("/p%20%28w%29%2A%21?key=p+%28w%29%2A%21")).toBe(
      "/[secret]?key=[secret]",
    );
  });

  test("finds one line of a key, and a short secret only where it stands alone", () => {
    expect(knowing("first line\nsecond line", "a").redact("bad second line: a")).toBe(
      "bad [secret]: [secret]",
    );
  });

  test("learns sensitive and write-only attributes at any depth", () => {
    const of = block({
      open: text({}),
      list: child("list", { a: text({ sensitive: true }), b: text({ writeOnly: true }) }),
    });
    const secrets = new Secrets();
    secrets.addSensitive(blockValue(of, { open: "shown", list: [{ a: "hush", b: "quiet" }] }), of);
    expect(secrets.redact("shown hush quiet")).toBe("shown [secret] [secret]");
  });

  test("learns a sensitive map's keys and tokens, and lets its settings be", () => {
    const of = block({
      data: { type: { kind: "map", element: { kind: "string" } }, optional: true, sensitive: true },
    });
    const secrets = new Secrets();
    const data = { STAGE: "test", PIN: "481", "tenant-7f3a9c": "Tr0ub4dor-horse" };
    secrets.addSensitive(blockValue(of, { data }), of);
    expect(secrets.redact("a test of latest: 481, tenant-7f3a9c, Tr0ub4dor")).toBe(
      "a test of latest: [secret], [secret], [secret]",
    );
  });

  test("forgets the oldest secrets in a long run, but never the configuration's", () => {
    const secrets = knowing("configured");
    secrets.keepCurrent();
    for (let index = 0; index < 500; index++) secrets.add(`<${index}>`.padEnd(8000));
    expect(secrets.redact("configured <0> <400>")).toBe("[secret] <0> [secret]");
  });
});
