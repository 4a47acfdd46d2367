import { expect, test } from "vitest";
import { declareOverlays, readDocument } from "../src/index.ts";
import { bind, findings, refusal, string, typeRef, withInput } from "./support.ts";

const arn = { ...typeRef("ARN"), ...string };
const declared = (spec: object) => ({
  types: { "p:index:ARN": { type: "object", isOverlay: true, ...spec } },
});

test("each use has its own fallback", () => {
  const pkg = bind({
    config: { variables: { a: arn, b: typeRef("ARN"), c: { ...arn, type: "integer" } } },
  });
  expect(pkg.config.map(({ type }: any) => type.fallback.kind)).toEqual([
    "string",
    "any",
    "integer",
  ]);
  expect(pkg.overlays).toMatchObject([
    { name: "ARN", fallbacks: [{ kind: "any" }, { kind: "integer" }, { kind: "string" }] },
  ]);
});

test.each([
  [{}, { nodejs: {} }],
  [{ overlaySupportedLanguages: ["nodejs", "java"], description: "An ARN." }, { nodejs: {} }],
  [{ overlaySupportedLanguages: ["python"] }, { python: {} }],
  [
    { language: { go: { overlay: { import: "example.com/arn" } } } },
    { nodejs: {}, go: { import: "example.com/arn" } },
  ],
])("the declaration %j binds %j", (spec, bindings) => {
  const pkg = bind(withInput(arn, declared(spec)));
  expect([pkg.types, pkg.overlays[0]!.bindings]).toEqual([[], bindings]);
});

test("an overlay with a body is an ordinary type", () => {
  const pkg = bind(withInput(arn, declared({ properties: { a: string } })));
  expect([pkg.overlays, pkg.types]).toMatchObject([[], [{ kind: "object", isOverlay: true }]]);
});

test("a dangling token is reported once, with its uses and whether it names a resource", () => {
  const role = { ...typeRef("R"), ...string };
  const schema = {
    resources: {
      "p:index:R": { inputProperties: { a: arn }, properties: { a: arn, parent: role } },
    },
    config: { variables: { b: arn } },
  };
  expect(findings(schema)).toMatchObject([
    {
      code: "schema/dangling-reference",
      message: expect.stringContaining("3 uses: config.b, p:index:R.a."),
    },
    { code: "schema/dangling-reference", hint: expect.stringContaining("names a resource") },
  ]);
  expect(findings(schema, { allowDangling: true })).toEqual([]);
});

test("a dangling token takes neither a default nor a sibling that is not primitive", () => {
  const codes = (use: object) =>
    findings(withInput(use), { allowDangling: true }).map(({ code }) => code);
  expect(codes({ ...arn, default: "a" })).toEqual(["schema/invalid-constant"]);
  expect(codes({ ...arn, type: "object" })).toEqual(["schema/invalid-value"]);
});

const use = '{"variables": {"a": {"$ref": "#/types/p:m:A"}}}';

test.each([
  [
    "a.json",
    `\ufeff{\r\n\t"name": "p",\r\n\t"config": ${use}\r\n}`,
    `\ufeff{\r\n\t"name": "p",\r\n\t"types": {\r\n\t\t"p:m:A": {\r\n\t\t\t"type": "object",\r\n\t\t\t"isOverlay": true\r\n\t\t}\r\n\t},\r\n\t"config": ${use}\r\n}`,
  ],
  [
    "a.json",
    `{"name":"p","types":{"p:m:B":{"type":"object"}},"config":${use},"x":1.50}`,
    `{"name":"p","types":{"p:m:A":{"type":"object","isOverlay":true},"p:m:B":{"type":"object"}},"config":${use},"x":1.50}`,
  ],
  [
    "a.yaml",
    `name: p\ntypes:\n    # About B.\n    p:m:B: {type: object}\nconfig: ${use}`,
    `name: p\ntypes:\n    p:m:A:\n        type: object\n        isOverlay: true\n    # About B.\n    p:m:B: {type: object}\nconfig: ${use}`,
  ],
  [
    "a.yaml",
    `name: p\n# Settings.\nconfig: ${use}\n`,
    `name: p\ntypes:\n  p:m:A:\n    type: object\n    isOverlay: true\n# Settings.\nconfig: ${use}\n`,
  ],
])("%# fixing %s adds text in the file's own style", (file, before, after) => {
  expect(declareOverlays(Buffer.from(before), file)).toEqual({ text: after, tokens: ["p:m:A"] });
  expect(declareOverlays(after, file)).toEqual({ text: after, tokens: [] });
});

test.each([
  "types:",
  "types: # none",
  "types: {}",
  "types: ~",
  "types: &t\n  p:m:B: {type: object}",
  "allowedPackageNames:\n- r",
  "allowedPackageNames: [r]",
])("fixing a foreign token beside %j passes a strict check", (line) => {
  const { text } = declareOverlays(
    `name: p\n${line}\nconfig: ${use.replace("p:m", "q:m")}`,
    "a.yaml",
  );
  expect(findings(readDocument(text, "a.yaml").value as object)).toEqual([]);
});

test("fixing stops at other errors, and where an alias would carry the change elsewhere", () => {
  const code = (text: string) =>
    refusal(() => declareOverlays(`name: p\nconfig: ${use}\n${text}`, "a.yaml"))[0]!.code;
  expect(code("version: 1")).toBe("schema/invalid-value");
  expect(code("types: &t\n  p:m:B: {type: object}\nx: *t")).toBe("schema/cannot-fix");
});
