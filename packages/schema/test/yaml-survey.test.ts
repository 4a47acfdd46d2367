import { propertyRuns } from "@corbel/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { SourceText } from "../src/document/text.ts";
import { surveyYaml } from "../src/document/yaml-survey.ts";
import { readDocument } from "../src/index.ts";
import { LIMITS } from "../src/limits.ts";

const survey = (text: string) => () => surveyYaml(new SourceText(text, "a.yaml"));
const read = (text: string) => () => readDocument(text, "a.yaml");

test("too many tokens are refused before parsing", () => {
  expect(survey("\n".repeat(LIMITS.yamlTokens + 1))).toThrow(/4000000 tokens/);
});

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

test.each<[string, (depth: number) => string]>([
  ["brackets", (depth) => "[".repeat(depth) + "]".repeat(depth)],
  ["dashes", (depth) => `${"- ".repeat(depth)}a`],
  ["indentation", (depth) => lines(depth, (at) => `${" ".repeat(at)}"a": # [`)],
  [
    "sequences in their key's column",
    (depth) =>
      `a:\n${lines(63, (at) => `${"  ".repeat(at)}- a:`)}${" ".repeat(130)}${"- ".repeat(depth - 127)}b`,
  ],
])("nesting by %s is refused before parsing, and only past the limit", (_, nest) => {
  expect(read(nest(128))).not.toThrow();
  expect(survey(nest(129))).toThrow(/128 levels/);
});

test("nesting through aliases is refused before parsing", () => {
  const links = lines(200, (at) => `a${at + 1}: &a${at + 1} [[*a${at}]]`);
  expect(survey(`a0: &a0 x\n${links}`)).toThrow(/128 levels/);
});

/** As the manual counts it: 32 for each value and key, and their text. */
function size(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum, item) => sum + size(item), 32);
  if (typeof value !== "object" || value === null) return 32 + String(value).length;
  return size(Object.entries(value).flat());
}

test("aliases are refused before parsing once they are well past the limit, and never under it", () => {
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE"),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(20, 80),
  });
  const text = fc.string({ unit: fc.constantFrom(..."ab []{}:-#&*'\"\\\n") });
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.array(tie("node"), { maxLength: 3 }),
      fc.dictionary(text, tie("node"), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(node, node, style, fc.constantFrom("\n", "\r\n"), (value, other, options, end) => {
      const shared = [value];
      const hundred = Array(100).fill(shared);
      const document = (count: number) =>
        stringify({ shared, other, hundred, uses: Array(count).fill(hundred) }, options).replaceAll(
          "\n",
          end,
        );
      const most = Math.floor((LIMITS.aliasBytes - 100 * size(shared)) / size(hundred));
      expect(survey(document(most))).not.toThrow();
      expect(survey(document(Math.ceil(most * 1.4)))).toThrow(/aliases expand/);
    }),
    { numRuns: propertyRuns(30) },
  );
});

test("an anchor on a key does not stand for the key's value", () => {
  const text = `- &key name: ${"x".repeat(2 ** 20)}\n- [${"*key, ".repeat(40)}]`;
  expect(read(text)).not.toThrow();
});
