import { isDiagnosticError } from "@corbel/diagnostics";
import { propertyRuns, wireKey } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  expandPath,
  formatPropertyPath,
  getAt,
  mark,
  matchesPath,
  type Path,
  parseIgnoreChanges,
  parsePropertyPath,
  secret,
  setAt,
  unknown,
  unmark,
  walk,
} from "../src/index.ts";
import { anyProperties } from "./arbitraries.ts";

describe("syntax", () => {
  test.each<[string, Path, string?]>([
    ["", []],
    ["root.nested[0][10].x", ["root", "nested", 0, 10, "x"]],
    ['root["nested"]', ["root", "nested"], "root.nested"],
    ['["a.b"]["say \\"hi\\""]', ["a.b", 'say "hi"']],
    ["foo-bar", ["foo-bar"], '["foo-bar"]'],
    ["a b].*x", ["a b]", "*x"], '["a b]"]["*x"]'],
    ["a..b[+1]c", ["a", "b", 1, "c"], "a.b[1].c"],
    ["a.[0]", ["a", 0], "a[0]"],
    ['*.a[*]["*"]', ["*", "a", "*", "*"], '["*"].a["*"]["*"]'],
    ['a[""].0', ["a", "", "0"]],
    ["a.dir\\", ["a", "dir\\"]],
  ])("%s", (text, path, printed = text) => {
    expect(parsePropertyPath(text)).toEqual(path);
    expect(formatPropertyPath(path)).toBe(printed);
  });

  test.each([
    [".a", "starts with a dot"],
    ["a.", "ends with a dot"],
    ['a["b', "lacks a closing quote"],
    ['a["b"', "lacks a ] after"],
    ["a[0", "lacks a closing ]"],
    ["a[]", "not a whole number"],
    ["a[b]", "not a whole number"],
    ["a[-1]", "not a whole number"],
    ["a[99999999999999999999]", "not a whole number"],
  ])("%s is refused", (text, problem) => {
    expect(() => parsePropertyPath(text)).toThrow(problem);
  });

  test("ignoreChanges skips what names no property, and keeps the rest", () => {
    const patterns = ["a[", "tags.x", "", ".b", "c[-1]", "rules[*].port"];
    expect(parseIgnoreChanges(patterns)).toEqual([
      ["tags", "x"],
      ["rules", "*", "port"],
    ]);
  });

  test("parsing undoes printing", () => {
    // Pulumi's grammar has no way to end a quoted key with a backslash.
    const key = wireKey().filter((key) => !(key.endsWith("\\") && /[.[]/.test(key)));
    fc.assert(
      fc.property(fc.array(fc.oneof(key, fc.nat())), (path) => {
        expect(parsePropertyPath(formatPropertyPath(path))).toEqual(path);
      }),
      { numRuns: propertyRuns(500) },
    );
  });

  test("any text gives a path or a diagnostic", () => {
    const unit = fc.constantFrom(
      ".",
      "[",
      "]",
      '"',
      '["',
      '"]',
      "\\",
      "*",
      "0",
      "-",
      "a",
      "\ud800",
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        try {
          return parsePropertyPath(text).length <= text.length;
        } catch (error) {
          return isDiagnosticError(error);
        }
      }),
      { numRuns: propertyRuns(3000) },
    );
  });

  test("a path of a million characters is read, or refused, without a stack or a long wait", () => {
    expect(parsePropertyPath(`${'a[0]["b"].'.repeat(100_000)}z`)).toHaveLength(300_001);
    expect(() => parsePropertyPath(`["${'\\"'.repeat(500_000)}`)).toThrow("closing quote");
  });
});

describe("getAt", () => {
  const value = { a: secret({ b: mark([1, unknown("object")], { dependencies: ["u"] }) }) };

  test("gives a part the marks of the whole", () => {
    expect(getAt(value, ["a", "b", 0])).toEqual(mark(1, { secret: true, dependencies: ["u"] }));
  });

  test("a part of an unknown is unknown", () => {
    expect(getAt(value, ["a", "b", 1, "x", 2])).toEqual(getAt(value, ["a", "b", 1]));
  });

  test.each<[Path]>([
    [["constructor"]],
    [["a", "b", "length"]],
    [["a", "b", "0"]],
    [["a", 0]],
    [["a", "b", 2]],
  ])("%j is absent", (path) => expect(getAt(value, path)).toBeUndefined());
});

describe("setAt", () => {
  test("keeps marks above, makes containers and changes nothing in place", () => {
    const value = { a: secret({ b: [1] }) };
    expect(setAt(value, ["a", "b", 1, "c", 0], 2)).toEqual({ a: secret({ b: [1, { c: [2] }] }) });
    expect(value).toEqual({ a: secret({ b: [1] }) });
    expect(Object.keys(setAt({}, ["__proto__", "polluted"], 1)!)).toEqual(["__proto__"]);
  });

  test("removes", () => {
    const value = { a: { b: 1, c: [1, 2] } };
    expect(setAt(value, ["a", "b"], undefined)).toStrictEqual({ a: { c: [1, 2] } });
    expect(setAt(value, ["a", "c", 0], undefined)).toEqual({ a: { b: 1, c: [null, 2] } });
    expect(setAt(value, ["x", "y"], undefined)).toBe(value);
  });

  test.each<[Path]>([
    [[]],
    [["n", "x"]],
    [["list", "x"]],
    [["list", 2]],
    [["list", -1]],
    [["later", "x"]],
    [[0]],
  ])("%j does not fit", (path) =>
    expect(setAt({ n: 1, list: [1], later: unknown() }, path, 1)).toBeUndefined(),
  );

  test("what is set at any path is got from it", () => {
    fc.assert(
      fc.property(anyProperties, (properties) => {
        walk(properties, (node, path, descend) => {
          if (path.length > 0)
            expect(unmark(getAt(setAt(properties, path, "new")!, path)!).value).toBe("new");
          return descend(node);
        });
      }),
    );
  });
});

test("wildcards stand for one key or index", () => {
  const value = { rules: secret([{ port: 1 }, {}, { port: 3 }]), tags: { a: 1, "": 2 } };
  expect(expandPath(value, ["rules", "*", "port"])).toEqual([
    ["rules", 0, "port"],
    ["rules", 2, "port"],
  ]);
  expect(expandPath(value, ["tags", "*"])).toEqual([
    ["tags", "a"],
    ["tags", ""],
  ]);
  expect(matchesPath(["rules", "*"], ["rules", 0, "port"])).toBe(true);
  expect(matchesPath(["rules", "*"], ["rules"])).toBe(false);
  expect(matchesPath(["rules", "0"], ["rules", 0])).toBe(false);
});
