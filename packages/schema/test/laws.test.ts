import { hasErrors } from "@corbel/diagnostics";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { bindPackage, declareOverlays, diffPackages, readDocument } from "../src/index.ts";
import { bind, withInput } from "./support.ts";

const schemas = schemaDocument({ names: "hostile", dangling: true });

const FORMS = [
  ["a.json", (value: unknown) => JSON.stringify(value)],
  ["a.json", (value: unknown) => JSON.stringify(value, null, 4)],
  [
    "a.yaml",
    (value: unknown) =>
      stringify(value, {
        defaultStringType: "QUOTE_DOUBLE",
        lineWidth: 0,
        doubleQuotedAsJSON: true,
      }),
  ],
] as const;

/** A graph as a list of its nodes, since deep equality takes exponential time on one with cycles. */
function flatten(root: object): string[] {
  const ids = new Map([[root, 0]]);
  const lines: string[] = [];
  for (const node of ids.keys()) {
    const entries = (node instanceof Map ? [...node] : Object.entries(node)).map(([key, value]) => {
      if (typeof value !== "object") return [key, value];
      if (!ids.has(value)) ids.set(value, ids.size);
      return [key, "node", ids.get(value)];
    });
    lines.push(JSON.stringify(entries));
  }
  return lines;
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let found = 0;
  for (const item of whole) if (item === part[found]) found++;
  return found === part.length;
}

test("declaring dangling tokens keeps the text and the model, and passes a strict check", () => {
  let declared = 0;
  fc.assert(
    fc.property(schemas, fc.constantFrom(...FORMS), (schema, [file, write]) => {
      const text = write(schema);
      const fixed = declareOverlays(text, file);
      declared += fixed.tokens.length;
      expect(isSubsequence([...text], [...fixed.text])).toBe(true);
      const strict = bindPackage(readDocument(fixed.text, file).value);
      expect(hasErrors(strict.diagnostics)).toBe(false);
      expect(flatten(strict.package!)).toEqual(flatten(bind(schema)));
      expect(diffPackages(bind(schema), strict.package!).changes).toEqual([]);
    }),
    { numRuns: propertyRuns(30) },
  );
  expect(declared).toBeGreaterThan(0);
});

test("dropping a resource always breaks, and adding it never does", () => {
  fc.assert(
    fc.property(schemas, (schema: any) => {
      const resources = { ...schema.resources, [`${schema.name}:extra9:Extra9`]: {} };
      const [without, withIt] = [bind(schema), bind({ ...schema, resources })];
      expect(diffPackages(without, withIt).bump).toBe("minor");
      expect(diffPackages(withIt, without).bump).toBe("major");
    }),
    { numRuns: propertyRuns(18) },
  );
});

function expectVerdict(schema: unknown): void {
  const { package: bound, diagnostics } = bindPackage(schema, { allowDangling: true });
  expect(bound === undefined).toBe(hasErrors(diagnostics));
}

test("a schema with any node replaced or removed gives a model or errors", () => {
  const damage = fc.tuple(fc.nat(), fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }));
  fc.assert(
    fc.property(schemas, fc.array(damage, { minLength: 10 }), (schema, damages) => {
      const copy = JSON.parse(JSON.stringify(schema));
      const slots: [any, string][] = [];
      const nodes = [copy];
      for (const node of nodes) {
        for (const key of Object.keys(node)) {
          slots.push([node, key]);
          if (node[key] && typeof node[key] === "object") nodes.push(node[key]);
        }
      }
      for (const [index, value] of damages) {
        const [parent, key] = slots[index % slots.length]!;
        const original = parent[key];
        parent[key] = value;
        expectVerdict(copy);
        parent[key] = original;
      }
    }),
    { numRuns: propertyRuns(30) },
  );
});

test("any reference, token or moduleFormat gives a model or errors", () => {
  const pieces = [
    "#",
    "/",
    ":",
    "%",
    "%2F",
    "%25",
    "%00",
    "p",
    "q",
    "index",
    "types",
    "resources",
    "provider",
    "pulumi:providers:",
    "/q/v1.0.0/schema.json",
    "#/types/",
    "p:m:",
    "v",
    "1",
    ".",
    "(",
    ")",
    "*",
    "[",
    "\\",
    " ",
    "\ud800",
    "__proto__",
  ];
  const text = fc.string({
    unit: fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...pieces) },
      fc.string({ unit: "binary", maxLength: 1 }),
    ),
  });
  fc.assert(
    fc.property(text, (value) => {
      for (const $ref of [value, `#/types/${value}`])
        expectVerdict({ name: "p", ...withInput({ $ref }) });
      expectVerdict({ name: "p", description: `{{% ref #/resources/${value} %}}` });
      for (const token of [value, `p:m:${value}`]) {
        expectVerdict({
          name: "p",
          types: { [token]: { type: "object" } },
          functions: { [token]: {} },
        });
      }
      expectVerdict({ name: "p", meta: { moduleFormat: value }, resources: { "p:a/b:R": {} } });
    }),
    { numRuns: propertyRuns(300) },
  );
});
