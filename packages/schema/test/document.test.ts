import type { Path } from "@corbel/diagnostics";
import { propertyRuns } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { readDocument } from "../src/index.ts";
import { refusal } from "./support.ts";

const firstError = (text: string | Uint8Array, file: string) => {
  const { code, location, message, hint } = refusal(() => readDocument(text, file))[0]!;
  return `${code} ${location!.line}:${location!.column} ${message} ${hint}`;
};

function* paths(value: unknown, path: Path = []): Iterable<Path> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    const next = [...path, Array.isArray(value) ? Number(key) : key];
    yield next;
    yield* paths(child, next);
  }
}

describe("files as people save them", () => {
  const value = { name: "p", description: "Größe 大小\nمرحبا 🙂", keywords: ["a"] };
  test.each([
    ["a.json", JSON.stringify(value, null, 2)],
    ["a.YML", stringify(value)],
    ["/dev/stdin", JSON.stringify(value, null, "\t")],
    ["no-extension", `---\n${stringify(value)}---\n`],
  ])("%s with a BOM and CRLF", (file, text) => {
    const document = readDocument(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`), file);
    expect(document.value).toEqual(value);
    expect(document.locate(["keywords"])).toEqual(readDocument(text, file).locate(["keywords"]));
  });

  test("YAML with CR alone", () => {
    expect(readDocument(stringify(value).replaceAll("\n", "\r"), "a.yaml").value).toEqual(value);
  });

  test("anchors and merges, where a mapping's own keys and earlier merges win", () => {
    const text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 3\n  <<: [*a, *b]\nd: *a\n";
    const document = readDocument(text, "a.yaml");
    expect(document.value).toMatchObject({ c: { x: 3, y: 1, z: 2 }, d: { x: 1, y: 1 } });
    expect(document.locate(["d", "x"])).toMatchObject({ line: 6, column: 1 });
  });

  test("YAML keys stay as they are written", () => {
    const { value } = readDocument("1.0: a\nnull: b\n__proto__: {c: no}\n'': 2024-01-02", "a.yaml");
    expect(JSON.stringify(value)).toBe(
      '{"1.0":"a","null":"b","__proto__":{"c":"no"},"":"2024-01-02"}',
    );
  });
});

test.each([
  ["a.json", '{\n "a": [1,\n ]}', /syntax 2:9 .*trailing comma/],
  ["a.json", '{"a": 1,\n}', /syntax 1:8 .*trailing comma/],
  ["a.json", '{"a": 1\n "b": 2}', /syntax 2:2 .*comma missing/],
  ["a.json", '{\n// "note\n"a": 1}', /syntax 2:1 .*no comments/],
  ["a.json", "{“a”: 1}", /syntax 1:2 .*straight double quotes/],
  ["a.json", "{\u00a0}", /syntax 1:2 .*U\+00A0/],
  ["a.json", '{"a": "C:\\dir"}', /syntax 1:10 .*backslash/],
  ["a.json", '{"a": "b\n}', /syntax 1:7 .*not closed/],
  ["a.json", '{"a": "\t"}', /syntax 1:8 .*control character.*\\t/],
  ["a.json", '{"a": {\n', /syntax 1:8 .*file ends/],
  ["a.json", "", /syntax 1:1 .*file ends/],
  ["a.json", "<!DOCTYPE html>", /syntax 1:1 .*HTML/],
  ["a.json", "name: p", /syntax 1:1 .*YAML/],
  ["a.json", '{"a": {"b": 1,\n"\\u0062": 2}}', /duplicate-key 2:1 .*"b".*line 1/],
  ["a.json", Buffer.from("\ufeff{}", "utf16le"), /not-utf8 1:1 /],
  ["a.yaml", Buffer.from("a: 1\r\nb: café\r\n", "latin1"), /not-utf8 2:7 /],
  ["a.yaml", Buffer.concat([Buffer.from("\ufeffé: \ufffd"), Buffer.of(0xef)]), /not-utf8 1:5 /],
  ["a.yaml", "a:\n  b: 1\n  'b': 2", /duplicate-key 3:3 .*line 2/],
  ["a.yaml", "a:\n\tb: 1", /syntax 2:1 .*[Tt]abs/],
  ["a.yaml", "a: 1\n---\nb: 2", /syntax 2:1 .*second YAML document/],
  ["a.yaml", "a:\r\n\u00a0\u00a0b: 1", /syntax 2:1 .*no-break/],
  ["a.yaml", "a:\n  b:\n  \u00a0 c: 1", /syntax 3:3 .*no-break/],
  ["a.yaml", "a: \u3000x\nb:\u00a01\nc: 2", /syntax 2:1 .*no-break/],
  ["a.yaml", "a: |\n  \u00a0x\n<<<<<<< HEAD\nb: 1", /syntax 3:1 .*merge conflict/],
  ["a.yaml", "a: .inf", /syntax 1:4 /],
  ["a.yaml", "a: &a [*a]", /syntax 1:8 .*inside its anchor/],
  ["a.yaml", "a: {<<: 1}", /syntax 1:5 .*merged/],
])("%s %j is refused with its place and cause", (file, text, expected) => {
  expect(firstError(text, file)).toMatch(expected);
});

describe("limits", () => {
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  test.each(["a.json", "a.yaml"])("nesting in %s", (file) => {
    expect(JSON.stringify(readDocument(nested(128), file).value)).toBe(nested(128));
    for (const depth of [129, 1_000_000]) {
      expect(firstError(nested(depth), file)).toMatch(/file\/limit .*128 levels/);
    }
  });

  test("a stray quote is not taken for nesting, whatever brackets the strings hold", () => {
    const text = `["5" wide", ${'"[see", '.repeat(200)}""]`;
    expect(firstError(text, "a.json")).toMatch(/file\/syntax/);
  });

  test("nesting in YAML blocks and through aliases", () => {
    expect(firstError(`${"- ".repeat(100_000)}a`, "a.yaml")).toMatch(/128 levels/);
    const links = Array.from({ length: 200 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]`);
    expect(firstError(`a0: &a0 x\n${links.join("\n")}`, "a.yaml")).toMatch(/128 levels/);
  });

  test("aliases that multiply", () => {
    const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(firstError(`a0: &a0 x\n${levels.join("\n")}`, "a.yaml")).toMatch(/aliases expand/);
  });

  test("size", () => {
    expect(firstError(new Uint8Array(2 ** 28 + 1), "a.json")).toMatch(/256 MiB/);
    expect(firstError(`[${"0,".repeat(10_000_000)}0]`, "a.json")).toMatch(/too many values/);
  });
});

test("every key of any JSON is located at its own text", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const document = readDocument(text, "a.json");
      expect(document.value).toEqual(JSON.parse(text));
      for (const path of paths(document.value)) {
        const { line, column } = document.locate(path);
        const step = path.at(-1);
        const element = path.reduce((parent: any, key) => parent[key], document.value);
        const start = typeof step === "string" ? JSON.stringify(step) : JSON.stringify(element)[0]!;
        expect(text.split("\n")[line - 1]!.startsWith(start, column - 1)).toBe(true);
      }
    }),
  );
});

test("damaged text gives a value, or else a diagnostic with a place", () => {
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]",:\\ \n-&*!|>?#1e.a'), maxLength: 4 });
  const damaged = fc
    .tuple(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(3), noise)
    .map(([text, at, cut, added]) => {
      const start = at % text.length;
      return text.slice(0, start) + added + text.slice(start + cut);
    });
  fc.assert(
    fc.property(damaged, fc.constantFrom("a.json", "a.yaml"), (text, file) => {
      try {
        const { value } = readDocument(text, file);
        if (file === "a.json") expect(value).toEqual(JSON.parse(text));
      } catch {
        expect(refusal(() => readDocument(text, file))[0]!.location!.line).toBeGreaterThan(0);
      }
    }),
    { numRuns: propertyRuns(500) },
  );
});

test("a key is located past long containers", () => {
  const long = { a: Array(500).fill({ b: "]}" }), c: { d: Array(500).fill("\\") }, e: 1 };
  expect(readDocument(JSON.stringify(long, null, 1), "a.json").locate(["e"]).line).toBe(2008);
});

test.each(["a.json", "a.yaml"])("%s reports only its first hundred duplicate keys", (file) => {
  const text = `{${'"k": 1, '.repeat(500)}"z": 1}`;
  expect(refusal(() => readDocument(text, file))).toHaveLength(100);
});

test.each(["*", "*_bucket"])("the unquoted key %s is named as the cause, at its line", (key) => {
  expect(firstError(`a:\n  ${key}:\n    b:\n      c: "*:"\n`, "a.yaml")).toMatch(/2:3.*in quotes/s);
  expect(readDocument(`a: |\n  ${key}:`, "a.yaml").value).toEqual({ a: `${key}:\n` });
});
